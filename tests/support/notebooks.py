"""Notebooks, written in a test."""

import json
import textwrap


def notebook(*cells):
    sources = (textwrap.dedent(cell).strip("\n").splitlines(keepends=True) for cell in cells)
    return json.dumps({"cells": [{"cell_type": "code", "source": own} for own in sources]})
