"""An assignment's folder: read, checked, and made ready to grade with."""
