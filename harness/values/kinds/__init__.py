"""A file for each kind of value. `harness.values.kind` says what one must do."""
