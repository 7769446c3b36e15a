"""Reading what assignment3.py prints as a game, and naming its slips."""
