"""What a worker does with cards. The import rule of `harness.run.worker` holds here too."""
