"""A grader for programming assignments."""
