"""From what was found to marks."""
