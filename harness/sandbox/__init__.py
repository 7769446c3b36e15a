"""Running student code in a confined worker, for observations."""
