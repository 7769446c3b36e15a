"""From what was found to marks: partial credit, weights, lateness and holding."""
