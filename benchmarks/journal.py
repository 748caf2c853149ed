"""Results that outlive a run, so that a long benchmark goes on where it was stopped."""

import json
from pathlib import Path


class Journal:
    """A line of JSON for each result. Delete the file to measure afresh."""

    def __init__(self, path: Path):
        path.parent.mkdir(parents=True, exist_ok=True)
        self._path = path
        self._known = dict(map(json.loads, path.read_text().splitlines())) if path.exists() else {}
        if self._known:
            print(f"Going on from the {len(self._known)} results in {path}")

    def result(self, key: str, measure, *arguments):
        """`key` must name all that the result depends on."""
        if key not in self._known:
            self._known[key] = measure(*arguments)
            with self._path.open("a") as file:
                print(json.dumps([key, self._known[key]]), file=file)
        return self._known[key]
