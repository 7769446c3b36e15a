"""The engine joined to the assignment. `course.py` is the one place that names it."""
