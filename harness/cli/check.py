"""Checking one submission. `solgrade check` and the students' kit both do it with this."""

import argparse
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from harness.assignment.installed import install_command
from harness.assignment.loader import Assignment, load_assignment
from harness.feedback.advice import advise
from harness.feedback.own_test_notes import decided_later
from harness.grading.grader import Grader
from harness.model.messages import InputError, did_you_mean, listed
from harness.model.result import Result, Status
from harness.model.rubric import Rubric
from harness.reports.feedback_text import feedback_lines
from harness.reports.terminal import Block, line, paint, paragraph
from harness.uploads.downloads import read_submission

WATCH_SECONDS = 0.3


def run_check(options: argparse.Namespace) -> int:
    return check(load_assignment(options.assignment, options.rubric, options.starter), options)


def check(assignment: Assignment, options: argparse.Namespace) -> int:
    paths, only = options.paths or [Path()], options.only or []
    shown = select_criteria(assignment.rubric, only)
    submission = read_submission(paths, assignment.handout)
    with Grader(assignment) as grader:
        while True:
            result = grader.grade(submission)
            result = replace(result, criteria=tuple(c for c in result.criteria if c.id in shown))
            if options.json:
                print(result.to_json(), end="", flush=True)
            else:
                title = assignment.rubric.title + (f" ({', '.join(only)})" if only else "")
                lines = feedback_lines(advise(result, assignment.interface.uploads), title)
                if assignment.later:
                    lines[1:1] = paragraph(decided_later(assignment.later), "yellow")
                paint([*lines, *_other_versions(assignment, result)])
            if not options.watch:
                return exit_status(result)
            if not options.json:
                paint([line(), line("Watching: save a file to check again. Ctrl-C stops.", "dim")])
            try:
                checked = submission.digest
                while submission.digest == checked:
                    time.sleep(WATCH_SECONDS)
                    # An editor may take the file away for a moment while it saves.
                    if all(path.exists() for path in paths):
                        submission = read_submission(paths, assignment.handout)
            except KeyboardInterrupt:
                return exit_status(result)
            if not options.json:
                paint([line(), line("=" * 80, "dim"), line()])


def _other_versions(assignment: Assignment, result: Result) -> list[Block]:
    """A kit's answers were made with the course's packages, and it cannot make them again."""
    course, own = assignment.prepared().versions, assignment.installed.versions
    other = [name for name in course if own.get(name) != course[name]]
    if not other or not exit_status(result):
        return []
    yours, theirs = (
        listed([f"{name} {given.get(name)}" for name in other]) for given in (own, course)
    )
    text = (
        f"You have {yours}, and the answers were made with {theirs}. That may be why a check "
        "fails. To get the course's, run:"
    )
    command = install_command(f"{name}=={course[name]}" for name in other)
    return [line(), *paragraph(text, "yellow"), line(command)]


def exit_status(result: Result) -> int:
    is_short = any(
        criterion.status in (Status.FAIL, Status.BLOCKED) for criterion in result.criteria
    )
    return int(is_short or not result.files or not advise(result, ()).is_settled)


def select_criteria(rubric: Rubric, only: Sequence[str]) -> set[str]:
    """Each name is a criterion ("Queue.peek"), a task ("Queue") or a method ("peek")."""
    known = {name: (name, *name.split(".")) for name in rubric.criterion_ids}
    chosen = set() if only else set(known)
    for wanted in (part.strip() for text in only for part in text.split(",")):
        folded = wanted.casefold().removesuffix("()").strip("_")
        matches = {
            name
            for name, forms in known.items()
            if folded in (f.casefold().strip("_") for f in forms)
        }
        if not matches:
            choices = dict.fromkeys(form for forms in known.values() for form in forms)
            tasks = ", ".join(dict.fromkeys(forms[1] for forms in known.values()))
            raise InputError(
                f'--only "{wanted}" is not a method or one of the tasks: {tasks}.'
                + did_you_mean(wanted, choices)
            )
        chosen |= matches
    return chosen
