"""The harness packed to run elsewhere: the students' kit and the Gradescope autograder."""

PACKED_ASSIGNMENT = "assignment.pickle"
