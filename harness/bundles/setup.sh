#!/usr/bin/env bash
# Run once, when Gradescope builds the image. The grader needs Python 3.11 or newer, and the
# assignment's packages. The system's python3 is left as it is, because Gradescope's harness uses it.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive

# The Python that built this autograder, so that code is judged here as it is on the TA's machine.
wanted=pythonBUILT_WITH
if ! "$wanted" -c '' 2>/dev/null; then
    apt-get update
    # Ubuntu 22.04's own python3.11 is a release candidate, so it is the second choice.
    if ! { apt-get install -y software-properties-common \
        && add-apt-repository -y ppa:deadsnakes/ppa \
        && apt-get install -y "$wanted"; }; then
        apt-get install -y "$wanted" || python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
            || apt-get install -y python3.11
    fi
fi

requirements=(PACKAGES)
if [ ${#requirements[@]} -gt 0 ]; then
    home=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/packages
    for python in "$wanted" python3.11 python3; do
        "$python" -c '' 2>/dev/null && break
    done
    "$python" -m venv "$home" \
        || { apt-get update && apt-get install -y "$python-venv" && "$python" -m venv "$home"; }
    "$home/bin/python" -m pip install "${requirements[@]}"
fi
