"""The harness packed to run elsewhere: the students' kit and the Gradescope autograder."""
