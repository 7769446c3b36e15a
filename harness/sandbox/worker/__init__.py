"""The code inside a worker.

It is sent down a pipe and never read from disk, so it may import only the standard library and the
modules that `harness.sandbox.runner.SHIPPED` lists.
"""
