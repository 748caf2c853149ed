"""A theme is a folder: a `theme.toml` and SVG files with `$names` for colours. See docs/themes.md."""

import tomllib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from parlour.core import files
from parlour.core.board import Colour
from parlour.core.errors import FileError
from parlour.core.files import read_svg
from parlour.core.language import _

DESCRIPTION = "theme.toml"
_PICTURES = {
    "board": ("surface", "cell", "odd-cell"),
    "pieces": ("piece", "crown", *get_args(Colour)),
}

_Hex = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]


class BoardColours(Struct, frozen=True, forbid_unknown_fields=True):
    background: _Hex = "#e6dfd3"
    foreground: _Hex = "#b3a692"
    #: Without one, the frame has the background's colour.
    frame: _Hex | None = None


class Description(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Literal["board", "pieces"]
    name: str = ""
    light: BoardColours = BoardColours()
    dark: BoardColours | None = None
    colours: Mapping[Colour, _Hex] = {}
    #: For each colour, SVG path data within 10 units of the origin.
    emblems: Mapping[Colour, str] = {}


class Theme(Struct, frozen=True):
    id: str
    described: Description
    #: SVG by the name of its file, without the suffix.
    pictures: Mapping[str, str]

    @property
    def name(self) -> str:
        return _(self.described.name) if self.described.name else self.id


def read_theme(folder: Path) -> Theme:
    """Raises `FileError`, naming the file and the cause."""
    found = {}
    with suppress(OSError):  # reading the description will say what is wrong
        found = {path.name.lower(): path for path in folder.iterdir()}
    described = read_description(found.get(DESCRIPTION, folder / DESCRIPTION))
    paths = {name: found[f"{name}.svg"] for name in _PICTURES[described.kind] if f"{name}.svg" in found}
    if described.kind == "pieces" and not paths.keys() >= {*get_args(Colour)}:
        paths.setdefault("piece", folder / "piece.svg")
    return Theme(folder.name, described, {name: read_svg(path) for name, path in paths.items()})


def read_description(path: Path) -> Description:
    try:
        text = files.read_text(path, files.MEGABYTE).replace("\r\n", "\n").replace("\r", "\n")
        return msgspec.convert(tomllib.loads(text), Description)
    except (FileError, ValueError, RecursionError) as error:
        message = _("The theme {path} cannot be used: {cause}")
        raise FileError(message.format(path=files.shown(path), cause=files.one_line(str(error)))) from error


BUILT_IN = Path(__file__).parent / "built_in"
_FALLBACK = {"board": "plain", "pieces": "discs"}


class Themes:
    """A theme that cannot be used is reported to `warn` and left out."""

    def __init__(self, own_folder: Path, warn: Callable[[str], None]) -> None:
        self.own_folder = own_folder
        self._warn = warn
        self._themes: dict[tuple[str, str], Theme] = {}
        self.look_again()

    def look_again(self) -> None:
        """The player's themes are read last, so that one with the name of ours replaces it."""
        folders = sorted(BUILT_IN.iterdir())
        with suppress(OSError):
            folders += sorted(path for path in self.own_folder.iterdir() if path.is_dir())
        self._themes.clear()
        for folder in folders:
            if not folder.name.startswith((".", "_")):  # what archives and file managers leave behind
                try:
                    theme = read_theme(folder)
                    self._themes[theme.described.kind, theme.id] = theme
                except FileError as error:
                    self._warn(str(error))

    def themes(self, kind: str) -> list[Theme]:
        return [theme for theme in self._themes.values() if theme.described.kind == kind]

    def find(self, kind: str, *ids: str) -> Theme:
        """The first of these themes that exists."""
        return next(self._themes[kind, id] for id in (*ids, _FALLBACK[kind]) if (kind, id) in self._themes)
