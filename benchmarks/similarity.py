"""How well and how fast copies are found. Run `python -m benchmarks.similarity`."""

import argparse
import random
import sys
import time
from collections.abc import Iterable, Mapping
from functools import cache

from benchmarks.disguises import DISGUISES, disguised
from benchmarks.programs import CORRECT, Program
from harness.similarity.fingerprints import GRAM, GRAM_VALUES, Print, packed
from harness.similarity.ranking import Work, compare
from harness.wiring.likeness import prints_of

SEEDS = 3
COPIES_IN_100 = 2


@cache
def _prints(program: Program) -> list[Print]:
    return prints_of(program.files())


def works_of(programs: Mapping[str, Program]) -> list[Work]:
    return [Work(name, _prints(program), name) for name, program in programs.items()]


def outranks_the_rest(original: str, copy: Program) -> tuple[bool, bool, float]:
    """Among the samples: whether the copy is the first pair, whether it stands out, its score."""
    pairs = compare(works_of(CORRECT | {"copy": copy}))["pairs"]
    pair = next(one for one in pairs if (one["a"], one["b"]) == (original, "copy"))
    return pair["score"] > pairs[1]["score"], pair["stands_out"], pair["score"]


def synthetic_class(size: int, seed: int = 0) -> list[Work]:
    """Independent works, made as fingerprints: a few habits are common, and most are rare."""
    chance = random.Random(seed)
    samples = [_prints(program) for program in CORRECT.values()]
    works = []
    for number in range(size):
        donors = chance.sample(samples, 4)
        prints = [one for i, donor in enumerate(donors) for one in donor[i :: len(donors)]]
        varied = [_varied(one, chance, 0.6) for one in prints]
        works.append(Work(str(number), varied, str(number)))
    return works


def synthetic_copy(work: Work, name: str, seed: int = 0, changed: float = 0.15) -> Work:
    chance = random.Random(seed)
    return Work(name, [_varied(one, chance, changed) for one in work.prints], name)


def _varied(function: Print, chance: random.Random, changed: float) -> Print:
    """Changing one token changes a run of grams."""
    grams = list(function.grams)
    for start in range(0, len(grams), GRAM):
        if chance.random() < changed:
            habit = int(chance.paretovariate(0.4))
            run = slice(start, start + GRAM)
            grams[run] = [hash((gram, habit)) % GRAM_VALUES for gram in grams[run]]
    return function._replace(packed_grams=packed(set(grams)))


def _report_disguises() -> None:
    rest = compare(works_of(CORRECT))
    print(
        f"{len(CORRECT)} independent solutions: the closest pair scores "
        f"{rest['pairs'][0]['score']:.2f}, and {rest['threshold']:.2f} would stand out."
    )
    for how in DISGUISES:
        first, standing_out, scores = zip(
            *(
                outranks_the_rest(name, disguised(program, how, seed))
                for name, program in CORRECT.items()
                for seed in range(SEEDS)
            ),
            strict=True,
        )
        print(
            f"{how:16} {sum(first)} of {len(scores)} outrank every independent pair, "
            f"{sum(standing_out)} stand out, lowest score {min(scores):.2f}"
        )


def _report_speed(sizes: Iterable[int]) -> None:
    for size in sizes:
        count = size * COPIES_IN_100 // 100
        works = synthetic_class(size - count)
        originals = random.Random(0).sample(works, count)
        works += [synthetic_copy(one, f"copy of {one.id}", int(one.id)) for one in originals]
        start = time.process_time()
        pairs = compare(works)["pairs"]
        seconds = time.process_time() - start
        flagged = [pair["b"] == f"copy of {pair['a']}" for pair in pairs if pair["stands_out"]]
        print(
            f"{size:5} works: {seconds:.2f} s of CPU, {sum(flagged)} of {count} copies and "
            f"{flagged.count(False)} other pairs stand out{_peak_memory()}"
        )


def _peak_memory() -> str:
    if sys.platform != "linux":
        return ""
    import resource

    return f", peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[500, 5000])
    _report_speed(parser.parse_args().sizes)
    _report_disguises()
