"""`pytest --solgrade PATH`."""
