"""Findings in a beginner's words: what was tried, what came back, what was expected, and where."""
