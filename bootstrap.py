"""Set up solgrade in .venv with nothing but Python 3.11+, then use it.

python bootstrap.py demo    grade the demo class into demo-run/
python bootstrap.py test    run the tests (further arguments go to pytest)
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# For each task: what to install, and what to run.
TASKS = {
    "demo": (".", ["harness", "grade", "submissions", "--out", "demo-run"]),
    "test": (".[test]", ["pytest", "--numprocesses", "auto", "--maxprocesses", "4"]),
}


def install(requirement: str) -> None:
    """Once, and again whenever pyproject.toml changes."""
    wanted = hashlib.sha256(requirement.encode() + (ROOT / "pyproject.toml").read_bytes())
    stamp = ENVIRONMENT / f"installed-{wanted.hexdigest()[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print(f"Installing into {ENVIRONMENT} ...", flush=True)
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("This Python cannot make a virtual environment. On Debian, install python3-venv.")
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", requirement]
    if subprocess.call(command, cwd=ROOT):
        sys.exit("pip could not install the dependencies. Check the network, and try again.")
    stamp.touch()


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("solgrade needs Python 3.11 or newer.")
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        print(__doc__, file=sys.stderr)
        sys.exit(2)
    requirement, command = TASKS[sys.argv[1]]
    install(requirement)
    sys.exit(subprocess.call([str(PYTHON), "-m", *command, *sys.argv[2:]], cwd=ROOT))


if __name__ == "__main__":
    main()
