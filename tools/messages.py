"""Collects the text to translate: python -m tools.messages parlour.pot. See docs/translating.md."""

import sys
import tomllib
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

import parlour

PACKAGE = Path(parlour.__file__).parent


def template() -> Catalog:
    catalogue = Catalog(project="Parlour", charset="utf-8")
    for name, line, message, _comments, _context in extract_from_dir(PACKAGE):
        catalogue.add(message, locations=[(name, line)])
    for path in sorted(PACKAGE.glob("themes/built_in/*/theme.toml")):
        name = tomllib.loads(path.read_text(encoding="utf-8"))["name"]
        catalogue.add(name, locations=[(path.relative_to(PACKAGE).as_posix(), 1)])
    return catalogue


if __name__ == "__main__":
    with Path(sys.argv[1]).open("wb") as file:
        write_po(file, template())
