"""The restrictions, the student's own tests, and style."""
