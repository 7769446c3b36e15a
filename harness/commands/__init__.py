"""The command line: each module wires the steps together for one command."""
