"""Evidence of copied work, for a person. It never changes a mark."""
