"""An assignment with its rubric, as every command works with it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from types import CodeType
from typing import Any

from harness.assignment.cache import NO_CACHE, USER_CACHE, Cache
from harness.assignment.course_tests import compiled_tests
from harness.assignment.declarations import Declarations
from harness.assignment.folder import Folder, read_folder
from harness.assignment.installed import Installed, installed, pytest_paths
from harness.assignment.interface import handout_of, interface_of, sources_in
from harness.assignment.prepared import PreparedAssignment
from harness.assignment.stand_in_code import stand_in_code
from harness.model.cases import CASES_FILE, SCRIPT, Aspect, Case, CaseRun
from harness.model.environment import Environment
from harness.model.hooks import Hooks
from harness.model.leeway import Leeway
from harness.model.messages import InputError
from harness.model.required_interface import RequiredInterface, module_name
from harness.model.rubric import ASSIGNMENT_FILE, Rubric
from harness.model.rubric_reader import parse_rubric
from harness.model.setting_types import seconds_at
from harness.model.source import Source, descendants, is_stub
from harness.model.submission import Handout
from harness.model.tests import TESTS_CATCH, TESTS_PASS, Later
from harness.source.decode import decode_text
from harness.source.empty_bodies import with_bodies
from harness.source.read import read_source
from harness.source.scripts import CasesFile, bound_names
from harness.uploads.items import read_file
from harness.uploads.limits import MAX_SOURCE_BYTES


@dataclass
class Assignment:
    """The author's code is run only when `aspects` or `hooks` is first asked for."""

    folder: Folder
    rubric: Rubric
    interface: RequiredInterface
    exports: Mapping[str, tuple[str, ...]]  # What cases.py takes from a module with `import *`.
    course_starter: tuple[str, bytes] | None = None  # Given with --starter: a file and its text.
    answers: Mapping[Case, CaseRun] | None = None  # The reference's, once a grader has run it.
    restored_from: PreparedAssignment | None = None
    cache: Cache = NO_CACHE  # Bundles and drafts leave nothing behind.

    @classmethod
    def restore(cls, prepared: PreparedAssignment) -> "Assignment":
        return cls(
            Folder("", prepared.files),
            prepared.rubric,
            prepared.interface,
            prepared.exports,
            prepared.course_starter,
            prepared.answers,
            restored_from=prepared,
        )

    def prepared(self) -> PreparedAssignment:
        return PreparedAssignment(
            self.folder.files,
            self.rubric,
            self.interface,
            self.exports,
            self.course_starter,
            tuple(replace(aspect, view=None, compare=None) for aspect in self.aspects),
            any(aspect.view or aspect.compare for aspect in self.aspects),
            self.answers,
            self.later,
            self.restored_from.versions if self.restored_from else self.installed.versions,
        )

    @property
    def later(self) -> Later | None:
        return self.restored_from.later if self.restored_from else None

    def __reduce__(self) -> tuple[Any, ...]:
        """A spawned process of the pool is sent the prepared form. A forked one needs nothing."""
        return Assignment.restore, (self.prepared(),)

    def for_students(self) -> "Assignment":
        """As the kit has it: with the reference's answers, and without the reference."""
        return Assignment.restore(self.prepared().public())

    @cached_property
    def environment(self) -> Environment:
        """Made on the machine that runs the cases."""
        options, found = self.rubric.options, self.installed
        sizes = [len(data) for data in self.folder.files.values()]
        made = Environment(pytest_paths=pytest_paths() if self.needs_pytest else ())
        made = made._replace(file_bytes=max(made.file_bytes, *sizes))
        if options.now:
            made = made._replace(now=seconds_at(options.now))
        if not options.packages:
            return made
        seconds = options.seconds + (sum(sizes) >> 20)
        return made._replace(
            packages=found.modules,
            other_readable_paths=found.other_paths,
            preloaded=tuple(dict.fromkeys((*found.named, *self.interface.package_imports))),
            memory_bytes=made.memory_bytes + 30 * sum(sizes),
            file_bytes=made.file_bytes + (16 << 20),
            cpu_seconds=(seconds, seconds + 1),
        )

    @cached_property
    def installed(self) -> Installed:
        return installed(self.rubric.options.packages)

    @property
    def needs_pytest(self) -> bool:
        is_marked = not {TESTS_PASS, TESTS_CATCH}.isdisjoint(self.rubric.marks)
        return is_marked or bool(self.folder.test_files)

    @cached_property
    def tests(self) -> dict[str, CodeType]:
        files = self.interface.files
        inputs = ("tests", self.folder.digest, files)
        return self.cache.code(inputs, lambda: compiled_tests(self.folder, files))

    @cached_property
    def leeway(self) -> Leeway:
        options, rounds = self.rubric.options, self.interface.rounds
        return Leeway(
            options.tolerance, frozenset(options.ignore), options.prompts == "free", rounds
        )

    @cached_property
    def handout(self) -> Handout:
        return handout_of(self.folder, self.interface, self.rubric)

    @cached_property
    def has_reference(self) -> bool:
        """A kit has none. Asking this parses nothing."""
        return bool(self.folder.python_in("reference"))

    @cached_property
    def reference(self) -> dict[str, Source]:
        return sources_in(self.folder, "reference")

    @cached_property
    def exact_starter(self) -> dict[str, Source]:
        """The files that students were given, where they are known word for word."""
        given = sources_in(self.folder, "starter") if self.rubric.options.exact_starter else {}
        if self.course_starter:
            given[self.course_starter[0]] = read_source(*self.course_starter)
        return given

    @cached_property
    def starters_with_gaps(self) -> list[str]:
        """Those in which a body is only a comment, such as `# TODO`."""
        starters = self.folder.python_in("starter").items()
        return [
            name for name, data in starters if name.endswith(".py") and with_bodies(data) != data
        ]

    @cached_property
    def modules(self) -> dict[str, CodeType]:
        def compiled() -> dict[str, CodeType]:
            return {
                name: compile(self.folder.tree(file), file, "exec", dont_inherit=True)
                for name, file in self.folder.author_modules.items()
            }

        return self.cache.code(("modules", self.folder.digest), compiled)

    @cached_property
    def scripts(self) -> dict[str, tuple[CodeType, ...]]:
        """What a worker runs for each function of cases.py."""
        cases = (case for aspect in self.aspects for case in aspect.cases)
        functions = list(dict.fromkeys(case.function for case in cases if case.kind == SCRIPT))
        printing = self.rubric.options.printing
        return self.cache.code(
            ("scripts", self.folder.files[CASES_FILE], self.exports, functions, printing),
            lambda: self.cases_file.compiled(functions, printing),
        )

    @cached_property
    def cases_file(self) -> CasesFile:
        return CasesFile(self.folder.text(CASES_FILE), self.folder.tree(CASES_FILE), self.exports)

    @cached_property
    def _declared(self) -> tuple[tuple[Aspect, ...], Hooks]:
        reference = self.cache.code(
            ("reference", self.folder.digest),
            lambda: {file: source.code for file, source in self.reference.items()},
        )
        installed(
            self.rubric.options.packages
        )  # It refuses, before any code that needs one is run.
        declarations = Declarations(
            self.folder, self.interface, self.rubric, self.modules, reference
        )
        prepared = self.restored_from
        return declarations.restore(prepared) if prepared else declarations.read()

    @property
    def aspects(self) -> tuple[Aspect, ...]:
        return self._declared[0]

    @property
    def hooks(self) -> Hooks:
        return self._declared[1]

    def stand_in_code(self, attributes: Mapping[str, str]) -> dict[str, CodeType]:
        """The reference's modules, with these of its attributes under other names."""
        sources = [self.reference[file] for file in self.interface.modules]
        return stand_in_code(sources, attributes) if attributes else self._stand_in_code

    @cached_property
    def _stand_in_code(self) -> dict[str, CodeType]:
        return stand_in_code([self.reference[file] for file in self.interface.modules], {})

    @property
    def toml(self) -> str:
        return self.folder.text(ASSIGNMENT_FILE)

    def rubric_toml(self) -> str:
        return self.rubric.to_toml(parse_rubric(self.toml))


def load_assignment(
    path: Path | None = None, rubric_file: Path | None = None, starter_file: Path | None = None
) -> Assignment:
    return assignment_in(read_folder(path), rubric_file, starter_file, USER_CACHE)


def assignment_in(
    folder: Folder,
    rubric_file: Path | None = None,
    starter_file: Path | None = None,
    cache: Cache = NO_CACHE,
) -> Assignment:
    edited = decode_text(read_file(rubric_file, MAX_SOURCE_BYTES)) if rubric_file else ""
    own = folder.text(ASSIGNMENT_FILE)
    rubric = parse_rubric(own, edited, str(rubric_file), folder.place(ASSIGNMENT_FILE))
    interface, exports = cache.data(
        ("interface", folder.digest, rubric.unweighted()),
        lambda: _interface_and_exports(folder, rubric),
    )
    starter = _read_starter(starter_file, interface) if starter_file else None
    return Assignment(folder, rubric, interface, exports, starter, cache=cache)


def _interface_and_exports(
    folder: Folder, rubric: Rubric
) -> tuple[RequiredInterface, dict[str, tuple[str, ...]]]:
    interface = interface_of(folder, rubric)
    in_cases = {getattr(node, "id", "") for node in descendants(folder.tree(CASES_FILE))}
    return interface, {
        module_name(file): tuple(
            name
            for statement in folder.tree(f"reference/{file}").body
            for name in sorted(bound_names(statement) & in_cases)
        )
        for file in interface.files
    }


def _read_starter(path: Path, interface: RequiredInterface) -> tuple[str, bytes]:
    data = with_bodies(read_file(path, MAX_SOURCE_BYTES))
    functions = read_source("starter", data).functions
    homes = [member.file for name, member in interface.members.items() if name in functions]
    file = max(interface.files, key=homes.count)
    advice = "Give --starter the file that the course hands out, unchanged."
    for name, member in interface.members.items():
        if member.file != file or member.parameters is None:
            continue
        if member.provided and name not in functions:
            raise InputError(f'"{path}" has no {name} that Python can read. {advice}')
        if not member.provided and name in functions and not is_stub(functions[name]):
            raise InputError(f'"{path}" has {name} written already. {advice}')
    return file, data
