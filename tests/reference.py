"""The public reference data, which lies beside the checkout and is no part of it."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data"


def path(name):
    """A reference file. The test is skipped where it is absent."""
    if not (FOLDER / name).exists():
        pytest.skip(f"the reference file {name} is not beside this checkout")
    return FOLDER / name


def lines(name):
    return [line for line in path(name).read_text(encoding="utf-8").splitlines() if line.strip()]
