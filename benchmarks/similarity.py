"""How well and how fast copies are found. Run `python -m benchmarks.similarity`."""

import argparse
import random
import sys
import time
from collections.abc import Iterable

from harness.similarity.ranked_pairs import compare
from tests.support.disguises import DISGUISES, disguised
from tests.support.programs import CORRECT
from tests.support.works import outranks_the_rest, synthetic_class, synthetic_copy, works_of

SEEDS = 3
COPIES_IN_100 = 2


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
        works += [synthetic_copy(work, f"copy of {work.id}", int(work.id)) for work in originals]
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
