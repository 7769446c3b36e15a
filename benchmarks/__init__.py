"""Measurements of the grader, and the generated submissions that they run on."""
