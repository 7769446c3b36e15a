"""From a file's bytes to a syntax tree, setting aside what does not parse."""
