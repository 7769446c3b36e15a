"""The code inside a worker.

It is sent down a pipe and never read from disk, so it may import only the standard library and,
in the form `from harness.a.b import name`, other modules that keep to the same rule.
"""
