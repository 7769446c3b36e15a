"""Whether any mark has moved: the samples, the demo class and a fixed set of mutants.

python -m benchmarks.marks [--record]

`marks.jsonl` holds each upload as edits to a sample, with what it lost. `--record` accepts today's.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
RECORD = Path(__file__).with_name("marks.jsonl")


def write_upload(row: dict[str, Any], folder: Path) -> None:
    folder.mkdir(parents=True)
    for path in (ROOT / row["base"]).glob("*.py"):
        lines = path.read_text("utf-8").split("\n")
        for file, start, end, replacement in reversed(row["edits"]):
            if file == path.name:
                lines[start:end] = replacement
        (folder / path.name).write_text("\n".join(lines), "utf-8")


def losses(result_file: Path) -> dict[str, str]:
    return {
        criterion["id"]: f"{criterion['status']} {criterion['score']}"
        for criterion in json.loads(result_file.read_bytes())["criteria"]
        if criterion["status"] != "pass"
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true")
    options = parser.parse_args()
    rows = [json.loads(line) for line in RECORD.read_text("utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as temporary:
        uploads, run = Path(temporary, "class"), Path(temporary, "run")
        for number, row in enumerate(rows):
            write_upload(row, uploads / f"s{number}")
        command = [sys.executable, "-m", "harness", "grade", str(uploads), "--out", str(run)]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
        today = [losses(run / "results" / f"s{number}.json") for number in range(len(rows))]
    moved = 0
    for number, (row, lost) in enumerate(zip(rows, today, strict=True)):
        if row["lost"] != lost:
            moved += 1
            print(f"s{number} {row['base']} {row['edits']}\n  was {row['lost']}\n  now {lost}")
        row["lost"] = lost
    print(f"{moved} of {len(rows)} uploads have other marks than those recorded")
    if options.record:
        RECORD.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    sys.exit(bool(moved) and not options.record)


if __name__ == "__main__":
    main()
