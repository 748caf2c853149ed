"""The player's preferences, in one JSON file. See docs/files.md."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from parlour.core import files
from parlour.core.errors import FileError, OptionError
from parlour.core.language import _
from parlour.core.options import Option, T

FILE_NAME = "preferences.json"
VERSION = 1
SHARED = "*"


class _Header(msgspec.Struct):
    """It is read first, since a newer file may hold anything else."""

    version: int = VERSION


class _Stored(_Header):
    #: By game id, or `SHARED`. Names that this version does not know are kept as they are.
    settings: dict[str, dict[str, object]] = {}


class Preferences:
    """Changes apply at once and persist. Trouble with the file goes to `warn`, and play goes on."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._path = folder / FILE_NAME
        self._warn = warn
        self._unsaved: dict[tuple[str, str], object] = {}
        self._stored = _Stored()
        self.listeners: list[Callable[[], None]] = []
        try:
            self._stored = self._read()
        except FileError as error:
            warn(str(error))

    def get(self, option: Option[T], game: str = SHARED) -> T:
        """The value for a game: its own if it has one, else the shared one, else the default."""
        for section in game, SHARED:
            with suppress(KeyError, OptionError):
                return option.read(self._stored.settings[section][option.name])
        return option.default({})

    def set(self, option: Option[T], value: T, game: str = SHARED) -> None:
        self._change({(game, option.name): option.read(value)})

    def reset(self, *options: Option[T], game: str = SHARED) -> None:
        self._change({(game, option.name): None for option in options})

    def _change(self, changes: dict[tuple[str, str], object]) -> None:
        self._unsaved |= changes
        try:
            self._stored = self._with_unsaved(self._read())  # another window may have changed other settings
            self._write()
            self._unsaved.clear()
        except FileError as error:
            self._with_unsaved(self._stored)
            self._warn(str(error))
        for listener in self.listeners.copy():
            listener()

    def _with_unsaved(self, stored: _Stored) -> _Stored:
        for (game, name), value in self._unsaved.items():
            section = stored.settings.setdefault(game, {})
            if value is None:
                section.pop(name, None)
            else:
                section[name] = value
        return stored

    def _read(self) -> _Stored:
        text = ""
        try:
            if not self._path.exists():
                return _Stored()
            text = files.read_text(self._path, files.MEGABYTE)
            if msgspec.json.decode(text, type=_Header, strict=False).version <= VERSION:
                return msgspec.json.decode(text, type=_Stored, strict=False)
        except OSError as error:
            raise FileError(_("Preferences cannot be read: {cause}").format(cause=error.strerror)) from error
        except (msgspec.DecodeError, RecursionError, FileError) as error:
            cause = files.fault_in(text, error)
            if not isinstance(error.__cause__, OSError) and (aside := files.set_aside(self._path)):
                message = _("The preferences file was damaged, so it has been set aside as {path}: {cause}")
                raise FileError(message.format(path=files.shown(aside), cause=cause)) from error
            raise FileError(_("Preferences cannot be read: {cause}").format(cause=cause)) from error
        raise FileError(_("The preferences belong to a newer Parlour, so changes will not be kept"))

    def _write(self) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            content = msgspec.json.format(msgspec.json.encode(self._stored)) + b"\n"
            files.write_atomically(self._path, content, files.MEGABYTE)
        except (OSError, FileError) as error:
            message = _("Preferences cannot be saved: {cause}")
            raise FileError(message.format(cause=files.cause_of(error))) from error
