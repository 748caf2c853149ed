"""All the themes: ours, and those that the player has dropped in."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from parlour.core.errors import FileError
from parlour.themes.theme import Theme, read_theme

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
