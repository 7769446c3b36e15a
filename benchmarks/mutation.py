"""How many mutants are killed, and how many are blamed on the mutated method alone.

python -m benchmarks.mutation [--mutants N] [--pairs 300] [--seed 1] [--list]
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from harness.batch.pool import all_cores
from harness.batch.results import grade_all
from harness.grading.grader import checked
from harness.model.result import Result, Status
from tests.support.mutants import MAIN, Mutation, mutated, mutations_of
from tests.support.programs import CORRECT, METHODS, PROGRAM, REFERENCE, ROOT, SOLITAIRE, Program
from tests.support.untidy import behaviour_lost

BASES = {"reference": REFERENCE, **CORRECT}
EXACT = "killed, and blamed on what was mutated alone"
THROUGH_MAIN = "killed in main.* alone: the method is still right, but prints or returns otherwise"
MISBLAMED = "killed, but blamed elsewhere or too widely"
EQUIVALENT = "survived: no public call and no run of the program shows a difference"
FREE = "survived: the program differs only where ruling 8 leaves it free"
MISSED = "MISSED: the second opinion shows a fault"
_SECOND_OPINION = """
import random, sys
from tests.support import oracle
lib = oracle.load(sys.stdin.read())
for seed in range(25):
    for check in oracle.CHECKS:
        check(lib, random.Random(seed))
"""
_LIMITED = "import resource; resource.setrlimit(resource.RLIMIT_CPU, ({0}, {0}))\n"


@dataclass(frozen=True)
class Mutant:
    base: str
    mutations: tuple[Mutation, ...]

    @property
    def program(self) -> Program:
        return mutated(BASES[self.base], self.mutations)

    @property
    def targets(self) -> set[str]:
        return {mutation.target for mutation in self.mutations}

    def __str__(self) -> str:
        return self.base + "".join(f"\n    {m.target}, {m.description}" for m in self.mutations)


def sample_mutants(count: int, rng: random.Random) -> list[Mutant]:
    every = [
        Mutant(name, (mutation,)) for name, base in BASES.items() for mutation in mutations_of(base)
    ]
    return rng.sample(every, min(count, len(every)))


def sample_pairs(killed: Sequence[Mutant], count: int, rng: random.Random) -> list[Mutant]:
    pairs: list[Mutant] = []
    while len(pairs) < count:
        first, second = rng.sample(killed, 2)
        if first.base == second.base and first.targets != second.targets:
            pairs.append(Mutant(first.base, first.mutations + second.mutations))
    return pairs


def results_of(mutants: Sequence[Mutant]) -> list[Result]:
    submissions = (mutant.program.submission(str(index)) for index, mutant in enumerate(mutants))
    graded = grade_all(checked(SOLITAIRE), submissions, all_cores())
    ordered = sorted(graded, key=lambda outcome: int(outcome.student_id))
    return [Result.from_dict(json.loads(outcome.result_json)) for outcome in ordered]


def blamed_in(result: Result) -> set[str]:
    """What lost behaviour marks, with the three `main.*` criteria as one."""
    assert "error" not in result.flags, result
    return {MAIN if name.startswith("main.") else name for name in behaviour_lost(result)}


def failed_aspects(result: Result) -> list[str]:
    names = {(aspect.criterion, aspect.title): aspect.name for aspect in SOLITAIRE.aspects}
    return [
        names[criterion.id, aspect.title]
        for criterion in result.criteria
        if criterion.id in METHODS and not criterion.todo
        for aspect in criterion.aspects
        if aspect.status is Status.FAIL
    ]


def true_sentences(program: Program, aspects: list[str]) -> list[str]:
    """Of aspects that have failed, those whose sentences a second opinion cannot prove false."""
    command = [sys.executable, "-m", "tests.support.sentences", *aspects]
    run = subprocess.run(command, input=program.lib, capture_output=True, text=True, cwd=ROOT)
    assert run.returncode <= 0, run.stderr
    return run.stdout.split()


def report_aspects(mutants: Sequence[Mutant], results: Sequence[Result]) -> None:
    failed = list(map(failed_aspects, results))
    tried = [(mutant, names) for mutant, names in zip(mutants, failed, strict=True) if names]
    with ThreadPoolExecutor(all_cores()) as pool:
        untrue = list(pool.map(lambda pair: true_sentences(pair[0].program, pair[1]), tried))
    for (mutant, _), names in zip(tried, untrue, strict=True):
        if names:
            print(f"failed, but not shown to be false: {names} in {mutant}")
    print(
        f"failed aspects not shown to be false: {sum(map(len, untrue))} of {sum(map(len, failed))}"
    )
    large = [
        criterion.score / criterion.max_score
        for result in results
        for criterion in result.criteria
        if criterion.id in METHODS and criterion.status is Status.FAIL and criterion.max_score >= 3
    ]
    print(f"slips that zero a method worth 3 or more: {large.count(0)} of {len(large)}")


def _methods_are_right(program: Program) -> bool:
    code = _LIMITED.format(20) + _SECOND_OPINION
    run = subprocess.run(
        [sys.executable, "-c", code],
        input=program.lib.encode(),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=ROOT,
        check=False,
    )
    return run.returncode == 0


def _printed(program: Program, typed: str) -> str:
    """By plain Python."""
    with tempfile.TemporaryDirectory() as folder:
        program.write(Path(folder))
        Path(folder, "deck.txt").write_bytes((ROOT / "fixtures/decks/crlf.txt").read_bytes())
        code = (
            _LIMITED.format(1) + f"import runpy; runpy.run_path({PROGRAM!r}, run_name='__main__')"
        )
        with tempfile.TemporaryFile() as output:
            command = [sys.executable, "-B", "-c", code]
            run = subprocess.run(
                command, input=typed.encode(), stdout=output, stderr=subprocess.PIPE, cwd=folder
            )
            output.seek(0)
            # Ruling 8 frees `exit()`, whatever its status.
            crashed = run.returncode < 0 or b"Traceback" in run.stderr
            return output.read(100_000).decode() + " and then crashes" * crashed


def _game(printed: str) -> tuple[int, list[str], list[str]]:
    """A transcript without its trailing spaces, or the order of its column moves."""
    lines = [line.rstrip() for line in printed.rstrip().split("\n")]
    moves = sorted(line for line in lines if " from column " in line)
    first = next((i for i, line in enumerate(lines) if " from column " in line), len(lines))
    return len(lines), moves, [*lines[:first], *lines[-15:]]


def outcome(mutant: Mutant, blamed: set[str]) -> str:
    if blamed == mutant.targets:
        return EXACT
    if blamed - {MAIN}:
        return MISBLAMED
    program, base = mutant.program, BASES[mutant.base]
    if mutant.targets != {MAIN} and not _methods_are_right(program):
        return MISBLAMED if blamed else MISSED
    plain, retried = (
        [_printed(version, typed) for version in (base, program)]
        for typed in ("deck.txt\n", "no\n.\ndeck.txt\n")
    )
    if _game(plain[0]) != _game(plain[1]) or _game(retried[0])[1] != _game(retried[1])[1]:
        return THROUGH_MAIN if blamed else MISSED
    if blamed:
        return MISBLAMED
    return EQUIVALENT if (plain[0], retried[0]) == (plain[1], retried[1]) else FREE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mutants", type=int, default=10_000, help="a random sample, or all")
    parser.add_argument("--pairs", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--list", action="store_true", help="also list the harmless survivors")
    options = parser.parse_args()
    rng = random.Random(options.seed)
    mutants = sample_mutants(options.mutants, rng)
    results = results_of(mutants)
    blamed = list(map(blamed_in, results))
    with ThreadPoolExecutor(all_cores()) as pool:
        outcomes = list(pool.map(outcome, mutants, blamed))
    for mutant, names, kind in zip(mutants, blamed, outcomes, strict=True):
        if kind in (MISBLAMED, MISSED) or (options.list and kind != EXACT):
            print(f"{kind}: {sorted(names)} in {mutant}")
    exact = [mutant for mutant, kind in zip(mutants, outcomes, strict=True) if kind == EXACT]
    pairs = sample_pairs(exact, options.pairs, rng)
    wrong = [
        (p, names)
        for p, names in zip(pairs, map(blamed_in, results_of(pairs)), strict=True)
        if names != p.targets
    ]
    for pair, names in wrong:
        print(f"pair blamed as {sorted(names)} in {pair}")

    counts = Counter(outcomes)
    print(f"\n{len(mutants)} mutants of {len(BASES)} solutions")
    for kind in (EXACT, THROUGH_MAIN, MISBLAMED, EQUIVALENT, FREE, MISSED):
        print(f"{counts[kind]:6}  {kind}")
    killed = counts[EXACT] + counts[THROUGH_MAIN] + counts[MISBLAMED]
    print(f"killed: {killed / (killed + counts[MISSED]):.2%} of those that can be told apart")
    print(f"blamed exactly: {counts[EXACT] / (counts[EXACT] + counts[MISBLAMED]):.2%}")
    print(f"pairs blamed exactly: {len(pairs) - len(wrong)} of {len(pairs)}")
    report_aspects(mutants, results)
    sys.exit(bool(counts[MISSED]))


if __name__ == "__main__":
    main()
