"""The harness packed to run elsewhere: the students' kit and the Gradescope autograder."""

# In a bundle: the `PreparedAssignment`, and the version of the Python that prepared it.
PREPARED_FILE = "assignment.json"
