"""The scripts that are run against the reference and the student, small to large."""
