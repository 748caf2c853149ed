"""Where Parlour keeps things."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder of the player's own data. `PARLOUR_HOME` moves it."""
    moved = os.environ.get("PARLOUR_HOME")
    return Path(moved).expanduser() if moved else platformdirs.user_data_path("parlour", appauthor=False)


def cache() -> Path:
    """The folder of what can be made again. `PARLOUR_CACHE` moves it."""
    moved = os.environ.get("PARLOUR_CACHE")
    return Path(moved).expanduser() if moved else platformdirs.user_cache_path("parlour", appauthor=False)
