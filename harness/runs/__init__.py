"""The run folder: results, sources and people's decisions."""
