"""Findings as earlier releases stored them, with the referral as the end of the message."""

import re
from dataclasses import replace

from harness.model.result import Finding

# Every ending that a release wrote. Today's wording is free to change.
_REFERRAL = re.compile(
    r"(?:\. |, so )((?:No marks are taken[^.;]*; )?[Aa] person "
    r"(?:will look|should read|must confirm|decides those)[^.]*\.)\Z"
)


def with_referral(finding: Finding) -> Finding:
    if not (found := _REFERRAL.search(finding.message)):
        return finding
    message, referral = finding.message[: found.start()], found[1]
    return replace(finding, message=f"{message}.", referral=referral[0].upper() + referral[1:])
