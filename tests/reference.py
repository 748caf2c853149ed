"""The public reference data, which lies beside the checkout and is no part of it."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data"


def lines(name):
    """The lines of a reference file. The test is skipped where the file is absent."""
    path = FOLDER / name
    if not path.exists():
        pytest.skip(f"the reference file {name} is not beside this checkout")
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
