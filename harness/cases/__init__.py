"""The kinds of case, a file for each: how its runs are compared, and the facts of its failures."""
