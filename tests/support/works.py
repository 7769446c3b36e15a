"""Classes of works to compare: the samples, and synthetic ones of any size."""

import random
from collections.abc import Mapping
from functools import cache

from harness.batch.similarity import prints_of
from harness.similarity.fingerprints import GRAM, GRAM_VALUES, Fingerprint, packed
from harness.similarity.ranked_pairs import Work, compare
from tests.support.programs import CORRECT, SOLITAIRE, Program


@cache
def _prints(program: Program) -> list[Fingerprint]:
    return prints_of(SOLITAIRE.interface, program.files())


def works_of(programs: Mapping[str, Program]) -> list[Work]:
    return [Work(name, _prints(program), name) for name, program in programs.items()]


def outranks_the_rest(original: str, copy: Program) -> tuple[bool, bool, float]:
    """Among the samples: whether the copy is the first pair, whether it stands out, its score."""
    pairs = compare(works_of(CORRECT | {"copy": copy}))["pairs"]
    pair = next(pair for pair in pairs if (pair["a"], pair["b"]) == (original, "copy"))
    return pair["score"] > pairs[1]["score"], pair["stands_out"], pair["score"]


def synthetic_class(size: int, seed: int = 0) -> list[Work]:
    """Independent works, made as fingerprints: a few habits are common, and most are rare."""
    chance = random.Random(seed)
    samples = [_prints(program) for program in CORRECT.values()]
    works = []
    for number in range(size):
        donors = chance.sample(samples, 4)
        prints = [
            fingerprint for i, donor in enumerate(donors) for fingerprint in donor[i :: len(donors)]
        ]
        varied = [
            _varied(fingerprint, chance, 0.6)._replace(wording=number) for fingerprint in prints
        ]
        works.append(Work(str(number), varied, str(number)))
    return works


def synthetic_copy(work: Work, name: str, seed: int = 0, changed: float = 0.15) -> Work:
    chance = random.Random(seed)
    return Work(name, [_varied(fingerprint, chance, changed) for fingerprint in work.prints], name)


def _varied(function: Fingerprint, chance: random.Random, changed: float) -> Fingerprint:
    """Changing one token changes a run of grams."""
    grams = list(function.grams)
    for start in range(0, len(grams), GRAM):
        if chance.random() < changed:
            habit = int(chance.paretovariate(0.4))
            run = slice(start, start + GRAM)
            grams[run] = [hash((gram, habit)) % GRAM_VALUES for gram in grams[run]]
    return function._replace(packed_grams=packed(set(grams)))
