"""From differing observations to words for a beginner."""
