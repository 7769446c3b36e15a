"""Writing cases from a model answer, and finding out how good they are: `new` and `validate`."""
