"""`solgrade kit` and `solgrade gradescope`."""

from pathlib import Path

from harness.bundles.building import build_autograder, build_kit
from harness.model.errors import InputError
from harness.store.files import write_atomically
from harness.views.painters import paint_with_rich
from harness.views.text import paragraph
from harness.wiring.settings import Settings


def run_kit(settings: Settings, out: Path) -> int:
    _check_place(out, ".pyz")
    use = f"Students put it beside their two files and run:\npython {out.name}"
    return _write(out, build_kit(settings), f"It holds no solution. {use}")


def run_gradescope(settings: Settings, out: Path) -> int:
    _check_place(out, ".zip")
    use = 'Upload it under "Configure Autograder". It holds the solution: keep it from students.'
    return _write(out, build_autograder(settings), use)


def _check_place(out: Path, suffix: str) -> None:
    if out.is_dir() or out.suffix.lower() != suffix:
        raise InputError(f'--out must name a file that ends in {suffix}, and "{out}" does not.')
    out.parent.mkdir(parents=True, exist_ok=True)


def _write(out: Path, data: bytes, advice: str) -> int:
    write_atomically(out, data)
    texts = [f"Wrote {out} ({len(data) >> 10} KB).", *advice.split("\n")]
    paint_with_rich([line for text in texts for line in paragraph(text)])
    return 0
