"""The code inside a worker.

It is sent down a pipe with whatever it imports of the harness at its top level, and never read from
disk. Besides that, it may import only the standard library.
"""
