"""What an author's cases.py and hooks.py declare. Whatever is wrong with it is refused."""

import ast
import contextlib
import copy
import importlib
import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from types import CodeType
from typing import Any, NoReturn

from harness.assignment.author_code import as_in_a_worker
from harness.assignment.course_tests import OFF, aspect_of, entries_in, refuse_entry
from harness.assignment.folder import Folder
from harness.assignment.prepared import PreparedAssignment
from harness.model.cases import CASE_MARK, CASES_FILE, MAX_CASES, Aspect, Case, Declaration
from harness.model.hooks import HOOK_PARAMETERS, HOOKS_FILE, JUDGE_PARAMETERS, Hooks, marked_in
from harness.model.messages import InputError, clipped, counted, did_you_mean
from harness.model.required_interface import RequiredInterface
from harness.model.rubric import ASSIGNMENT_FILE, BUILT_IN, PROVIDED_UNCHANGED, Rubric, criterion_id
from harness.model.rubric_reader import place_in
from harness.model.source import descendants, is_bare_constant, last_name
from harness.model.tests import TESTS_CATCH, TESTS_PASS
from harness.source.notebooks import NOTEBOOK
from harness.source.scripts import CasesFile, free_names, is_case_mark
from harness.values.literals import is_literal

MAX_WEIGHT = 1_000
_BUILT_IN = (*BUILT_IN["marks"], *BUILT_IN["deductions"])


class Declarations:
    def __init__(
        self,
        folder: Folder,
        interface: RequiredInterface,
        rubric: Rubric,
        modules: Mapping[str, CodeType],
        reference: Mapping[str, CodeType],
    ) -> None:
        self._folder, self._interface, self._rubric = folder, interface, rubric
        self._tree = folder.tree(CASES_FILE)
        self._running = partial(as_in_a_worker, folder, interface.files, modules, reference)

    def read(self) -> tuple[tuple[Aspect, ...], Hooks]:
        with self._running() as names:
            hooks = self._hooks(names["__package__"])
            exec(compile(self._declaring(), CASES_FILE, "exec", dont_inherit=True), names)
        aspects = (*self._test_aspects(), *self._aspects(names))
        self._check_criteria(aspects, hooks)
        return aspects, hooks

    def _declaring(self) -> ast.Module:
        """With packages or a notebook, importing is slow, so only what `@case` needs is run."""
        if not (
            self._rubric.options.packages
            or any(f.endswith(NOTEBOOK) for f in self._interface.files)
        ):
            return self._tree
        functions = [node for node in self._tree.body if isinstance(node, ast.FunctionDef)]
        heads = (part for node in functions for part in (*node.decorator_list, node.args))
        wanted = set[str]().union(*map(free_names, heads))
        lines = {own.lineno for own in CasesFile("", self._tree, {}).needed_by(wanted)}
        body = [node for node in self._tree.body if node.lineno in lines or node in functions]
        return ast.Module(body, [])

    def restore(self, prepared: PreparedAssignment) -> tuple[tuple[Aspect, ...], Hooks]:
        """Give its aspects their functions back. `each` is not evaluated again."""
        aspects = prepared.aspects
        with self._running() as names:
            hooks = self._hooks(names["__package__"])
            if not prepared.has_callbacks:
                return aspects, hooks
            for statement in map(_without_each, self._declaring().body):
                # The kit has no reference, and what needs one is of no use outside a worker.
                with contextlib.suppress(Exception):
                    exec(compile(ast.Module([statement], []), CASES_FILE, "exec"), names)
        scripts = [aspect for aspect in aspects if aspect.is_script]
        functions = dict.fromkeys(aspect.name for aspect in scripts)
        declared = (own for name in functions for own in getattr(names[name], CASE_MARK))
        whole = {
            aspect: replace(aspect, view=own.view, compare=own.compare)
            for aspect, own in zip(scripts, declared, strict=True)
        }
        return tuple(whole.get(aspect, aspect) for aspect in aspects), hooks

    def _hooks(self, package: str) -> Hooks:
        if HOOKS_FILE not in self._folder.files:
            return Hooks()
        module = importlib.import_module(f"{package}.hooks")
        marked, judged = marked_in(module), set[str]()
        for name in HOOK_PARAMETERS:
            if (
                inspect.isfunction(unmarked := getattr(module, name, None))
                and unmarked not in marked
            ):
                self._refuse_hook(unmarked, f"put @hook above `{name}`, or give it another name.")
        for function, criterion in marked.items():
            name = function.__name__
            wanted = JUDGE_PARAMETERS if criterion else HOOK_PARAMETERS.get(name)
            if wanted is None:
                known = f"The hooks are {', '.join(HOOK_PARAMETERS)}."
                self._refuse_hook(function, f"there is no hook `{name}`. {known}")
            if tuple(inspect.signature(function).parameters) != wanted:
                self._refuse_hook(function, f"write it as `def {name}({', '.join(wanted)}):`.")
            if criterion and criterion not in self._rubric.listed:
                self._refuse_hook(function, self._unknown(criterion))
            if criterion and criterion in judged:
                self._refuse_hook(function, f'"{criterion}" has a judge already. Keep only one.')
            judged.add(criterion)
        return Hooks.of(module)

    def _refuse_hook(self, function: Callable[..., Any], problem: str) -> NoReturn:
        code = inspect.unwrap(function).__code__
        self._folder.refuse(code.co_filename, code.co_firstlineno, problem)

    def _unknown(self, criterion: str) -> str:
        owner, _, name = criterion.rpartition(".")
        starter = f"starter/{self._interface.classes.get(owner)}"
        if starter in self._folder.files and name.isupper() and name in self._folder.text(starter):
            return f"`{criterion}` in {starter} is not as the model answer has it. Make them agree."
        return f'"{criterion}" is not a criterion in {ASSIGNMENT_FILE}.' + (
            did_you_mean(criterion, self._rubric.listed) or " Add it under [marks]."
        )

    def _test_aspects(self) -> Iterator[Aspect]:
        for position, ((path, name), entry) in enumerate(entries_in(self._folder).items()):
            if entry.criterion != OFF:
                refuse = partial(refuse_entry, self._folder, name)
                subject, criterion = self._judged_by(entry.criterion, entry.weight, refuse)
                aspect = aspect_of(self._folder, path, name, entry, position)
                yield replace(aspect, criterion=criterion, subject=subject)

    def _aspects(self, names: Mapping[str, Any]) -> Iterator[Aspect]:
        functions: dict[str, ast.FunctionDef] = {}
        first_with: dict[str, str] = {}
        for node in self._tree.body:
            if isinstance(node, ast.FunctionDef):
                if earlier := functions.get(node.name):
                    problem = f"line {earlier.lineno} has a `{node.name}` too. Rename one of them."
                    self._folder.refuse(CASES_FILE, node.lineno, problem)
                functions[node.name] = node
        marks = {id(mark) for node in functions.values() for mark in node.decorator_list}
        for node in descendants(self._tree):
            if isinstance(node, ast.Call) and is_case_mark(node) and id(node) not in marks:
                problem = "write `@case(...)` above a plain `def` that is not indented."
                self._folder.refuse(CASES_FILE, node.lineno, problem)
        for name, node in functions.items():
            lines = [mark.lineno for mark in node.decorator_list if is_case_mark(mark)]
            declarations = getattr(names.get(name), CASE_MARK, ())
            if len(lines) != len(declarations):
                problem = f"import `case` under its own name, and use `{name}` for nothing else."
                self._folder.refuse(CASES_FILE, node.lineno, problem)
            # Functions with the same lines are one script, and each of its cases runs once.
            body = [statement for statement in node.body if not is_bare_constant(statement)]
            key = "".join(map(ast.dump, (node.args, *body)))
            key += "hidden" * all(own.hidden is True for own in declarations)  # The kit lacks it.
            for line, declaration in zip(lines, declarations, strict=True):
                script = first_with.setdefault(key, name)
                yield self._aspect(names[name], script, line, declaration)

    def _judged_by(
        self, written: str, weight: object, refuse: Callable[[str], NoReturn]
    ) -> tuple[str, str]:
        """The subject, and the criterion."""
        subject = written.removesuffix("()")
        criterion = criterion_id(subject)
        if subject in self._interface.provided and PROVIDED_UNCHANGED in self._rubric.listed:
            criterion = PROVIDED_UNCHANGED
        elif criterion in _BUILT_IN or criterion in self._rubric.manual:
            refuse(f'"{criterion}" is not judged by cases. Give this case another criterion.')
        elif criterion not in self._rubric.listed:
            refuse(self._unknown(criterion))
        if type(weight) is not int or not 0 < weight <= MAX_WEIGHT:
            given = clipped(repr(weight), 40)
            refuse(f"weight is {given}. Write a whole number from 1 to {MAX_WEIGHT}.")
        return subject, criterion

    def _aspect(self, function: Any, script: str, line: int, declared: Declaration) -> Aspect:
        refuse: Callable[[str], NoReturn] = partial(self._folder.refuse, CASES_FILE, line)
        subject, criterion = self._judged_by(declared.criterion, declared.weight, refuse)
        if not all(
            callback is None or callable(callback) for callback in (declared.view, declared.compare)
        ):
            refuse("`view` and `compare` must be functions.")
        signature, name = inspect.signature(function), function.__name__
        count = len(signature.parameters)
        if declared.each is not None and not 0 < len(declared.each) <= MAX_CASES:
            held = f"over {MAX_CASES}" if declared.each else "0"
            refuse(f"`each` has {held} values. Give it from 1 to {MAX_CASES}.")
        more = [] if type(declared.hidden) is bool else declared.hidden
        if more and declared.each is None:
            refuse("`hidden=[...]` adds values to `each`. To hide the case, write `hidden=True`.")
        cases = []
        for value in [()] if declared.each is None else (*declared.each, *more):
            is_spread = declared.each is None or (count != 1 and isinstance(value, tuple))
            arguments = tuple(value) if is_spread else (value,)
            try:
                signature.bind(*arguments)
            except TypeError:
                given = "no `each`" if declared.each is None else clipped(repr(value), 60)
                refuse(
                    f"`{name}` takes {counted(count, 'parameter')}, and is given {given}. "
                    "`each=[...]` needs a value for each run, or a tuple for several parameters."
                )
            if not is_literal(arguments):
                refuse(
                    f"`each` holds {clipped(repr(value), 60)}, which cannot be written as a "
                    "literal. Pass numbers, text, lists, tuples, dicts or sets, and build "
                    "anything else inside the function."
                )
            cases.append(Case.of(script, arguments))
        summary = (inspect.getdoc(function) or "").partition("\n\n")[0]
        title = " ".join(summary.split()) or name.replace("_", " ").strip().capitalize() + "."
        unique = tuple(dict.fromkeys(cases))
        shown = () if declared.hidden is True else cases[: len(cases) - len(more)]
        hidden = frozenset(cases).difference(shown)
        options = declared.weight, declared.view, declared.compare, hidden
        return Aspect(criterion, subject, name, title, unique, *options)

    def _check_criteria(self, aspects: Sequence[Aspect], hooks: Hooks) -> None:
        rubric, text = self._rubric, self._folder.text(ASSIGNMENT_FILE)
        judged = {
            *_BUILT_IN,
            *rubric.manual,
            *hooks.judges,
            *(aspect.criterion for aspect in aspects),
        }

        def refuse(key: str, problem: str) -> NoReturn:
            place = place_in(text, self._folder.place(ASSIGNMENT_FILE), key)
            raise InputError(f"{place}: {problem}")

        for criterion in rubric.criterion_ids:
            if criterion not in judged:
                fix = f' Write a @case("{criterion}") in {CASES_FILE}, or take this line out.'
                known = self._interface.members
                guess = "" if criterion in known else did_you_mean(criterion, [*_BUILT_IN, *known])
                refuse(criterion, f'"{criterion}" has no case.{guess}{fix}')
        if not rubric.listed:
            refuse("marks", 'there are no criteria. List them under [marks], as in "average" = 2.')
        self._check_names(text)
        for criterion in {TESTS_PASS, TESTS_CATCH}.intersection(rubric.marks):
            if not re.fullmatch(r"[^\W\d]\w*\.py", rubric.options.tests):
                example = 'Under [files], write its name, as in `tests = "test_names.py"`.'
                refuse(criterion, f'"{criterion}" needs the file of the tests. {example}')
        if rubric.options.sample and rubric.options.sample not in self._folder.part("files"):
            refuse("sample", f'there is no "{rubric.options.sample}" in files/. Put it there.')

    def _check_names(self, text: str) -> None:
        """A setting that names nothing would do nothing, in silence."""
        trees = [self._folder.tree(f"reference/{file}") for file in self._interface.files]
        nodes = [node for tree in trees for node in descendants(tree)]
        words = sorted({"*", *(getattr(node, "name", None) or last_name(node) for node in nodes)})
        known = {"main_jobs": words, "printing": words, "slow": list(self._interface.members)}
        for key, names in known.items():
            for name in getattr(self._rubric.options, key):
                own = name if key == "slow" else name.rpartition(".")[2]
                if own not in names:
                    place = place_in(text, self._folder.place(ASSIGNMENT_FILE), key)
                    place = place if name in re.findall(r"[\w.]+", text) else "The edited rubric"
                    whole = next(
                        (known_name for known_name in names if known_name.endswith(f".{own}")), own
                    )
                    fix = did_you_mean(whole, names) or " Rename it, or take it out."
                    lack = f"and the model answer has no `{own}`"
                    if key == "slow":
                        lack = "which is not the whole name of a function that is marked"
                    raise InputError(f'{place}: {key} has "{name}", {lack}.{fix}')


def _without_each(statement: ast.stmt) -> ast.stmt:
    if not isinstance(statement, ast.FunctionDef):
        return statement
    plain = copy.copy(statement)
    plain.decorator_list = list(map(copy.copy, statement.decorator_list))
    for mark in plain.decorator_list:
        if isinstance(mark, ast.Call) and is_case_mark(mark):
            mark.args = [ast.copy_location(ast.Constant("restored"), mark)]
            kept = ("view", "compare", None)  # None is `**options`.
            mark.keywords = [keyword for keyword in mark.keywords if keyword.arg in kept]
    return plain
