"""Rigged Solitaire: an assignment folder like any other, which is the default."""
