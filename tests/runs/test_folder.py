"""The run folder's lock."""

import os
import subprocess
import sys

import pytest

from harness.model.messages import InputError
from harness.runs.folder import RunFolder

HOLDER = """
import os, pathlib, sys
from harness.runs.folder import RunFolder

with RunFolder(pathlib.Path(sys.argv[1])).locked():
    if not os.fork():
        print(flush=True)
    sys.stdin.read()
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="only a forked process inherits a lock")
@pytest.mark.slow
def test_a_kill_frees_the_lock_though_the_pool_lives_on(tmp_path):
    command = [sys.executable, "-c", HOLDER, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with pytest.raises(InputError, match="Another solgrade"), RunFolder(tmp_path).locked():
            pass
        holder.kill()
        holder.wait()
        with RunFolder(tmp_path).locked():
            pass
