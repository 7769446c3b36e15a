"""A class, through a pool of processes, into a run folder."""
