"""Comparing a case as the student's code ran it with the reference's answer."""
