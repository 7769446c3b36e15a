"""From observations and source to findings and marks."""
