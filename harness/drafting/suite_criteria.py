"""Which criterion each of a course's tests is about, by what it calls of the reference."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from harness.model.cases import Case, CaseRun
from harness.model.required_interface import bare_name
from harness.model.tests import direct_calls

OF_THE_PROGRAM, OF_NO_FUNCTION = "main.output", "main.definitions"


def criteria_of(
    runs: Mapping[Case, CaseRun],
    texts: Mapping[Case, str],
    members: Collection[str],
    names: Collection[str],
) -> dict[Case, str]:
    """Nothing for a test that uses none of `names`, which are all that the reference defines."""
    called, shared = {}, dict[object, list[str]]()
    for case, run in runs.items():
        # What a class or a lasting fixture sets up is made only for the first test that needs it.
        sharers = [(case.module, name) for name in _shared_by(case, texts[case])]
        earlier = [name for key in sharers for name in shared.get(key, ())]
        called[case] = _called(run, members) or earlier
        made = (call.function for call in direct_calls(run) if call.is_set_up)
        if set_up := [name for name in made if name in members]:
            shared |= dict.fromkeys(sharers, set_up)
    # A parametrized test must not count more than a plain one.
    by_function = {(case.module, _plain(case)): own for case, own in called.items()}
    usual = Counter(name for own in by_function.values() for name in set(own))
    found = {}
    for case, own in called.items():
        # The one that it is named for or, failing that, the one that fewest others use.
        ranked = sorted(
            dict.fromkeys(reversed(own)),
            key=lambda name: (-_likeness(name, case), name.endswith("__init__"), usual[name]),
        )
        words = set(re.findall(r"\w+", texts[case]))
        rest = OF_THE_PROGRAM if runs[case].programs else OF_NO_FUNCTION * bool(words & {*names})
        found[case] = ranked[0] if ranked and not runs[case].programs else rest
    return found


def _called(run: CaseRun, members: Collection[str]) -> list[str]:
    calls = [call for call in direct_calls(run) if call.function in members]
    own = [call.function for call in calls if not call.is_set_up]
    return own or [call.function for call in calls]


def _shared_by(case: Case, text: str) -> list[str]:
    """Its class, if it reads an attribute of `self`, and its fixtures."""
    given = re.search(r"def \w+\((.*)\)", text)
    fixtures = [name for name in re.findall(r"\w+", given[1] if given else "") if name != "self"]
    uses_class = re.search(r"\bself\.(?!assert)", text)
    return [*fixtures, *[_plain(case).rpartition("::")[0]] * bool(uses_class)]


def _plain(case: Case) -> str:
    return case.function.partition("[")[0]


def _likeness(member: str, case: Case) -> int:
    """How much of the member's name is in the test's, which counts above its class's."""
    if member == case.function or member == f"{case.function}.__init__":  # As a doctest is named.
        return 1_000
    own, (*classes, test) = member.rpartition(".")[2], _plain(case).split("::")
    name, words = bare_name(own), [word for word in own.lower().split("_") if len(word) > 3]
    partly = sum(len(word) for word in words if word in test.lower())
    return max(
        partly, len(name) * (2 if name in bare_name(test) else name in bare_name("".join(classes)))
    )
