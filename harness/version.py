"""Which harness this is: its release number, and a digest of its code."""

import hashlib
import os
import sys
from functools import cache

VERSION = "1.0.0"


@cache
def harness_digest() -> str:
    """Changes with Python, and with any file of the harness."""
    digest = hashlib.sha256(sys.version.encode())
    for folder, folders, names in os.walk(os.path.dirname(__file__)):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        for path in sorted(os.path.join(folder, name) for name in names):
            if os.path.isfile(path):  # An editor's lock may be a link to nothing.
                with open(path, "rb") as file:
                    digest.update(b"\0" + file.read())
    return digest.hexdigest()
