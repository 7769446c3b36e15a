"""Rigged Solitaire: an assignment folder like any other, and the worked example of hooks.

The engine reads three files, and they import the rest:

- assignment.toml has the marks.
- cases.py has what is tried. Its inputs are in inputs.py, and the part of a result that each
  aspect is about in views.py. A whole game is run by watched_run.py, and compared by
  play_findings.py and transcript_findings.py.
- hooks.py has one of each hook, and names the file that does its work.

game.py has the handout's facts. "Ruling N" is a choice that the handout leaves open; the page on
Rigged Solitaire in docs/ lists them.
"""
