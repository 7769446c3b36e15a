"""Small changes to a piece of Python: repairs for a student's code, mutants of the reference."""
