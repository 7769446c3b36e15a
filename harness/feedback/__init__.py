"""Findings in a beginner's words: what was tried, what came back, what was expected, and where.

This room turns records into sentences. It runs nothing, so any step may call on it.
"""
