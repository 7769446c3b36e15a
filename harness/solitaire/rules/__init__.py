"""The restrictions, and the student's own tests."""
