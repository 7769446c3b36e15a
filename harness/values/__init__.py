"""Values that cases look at: snapshotted in a worker, then thawed, compared and shown outside it.

Other rooms use `snapshots`, `equality`, `divergence`, `display` and `literals`, none of which knows
one kind of value from another. Each kind has a file in `kinds/`, and a line in `registry`.
"""
