"""The seats that this player holds at network tables, one small file each. See docs/network.md."""

import time
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from parlour.core import files, folders
from parlour.core.errors import FileError
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.options import Value
from parlour.net.links import Link
from parlour.net.protocol import Token, Welcome

if TYPE_CHECKING:
    from parlour.net.client.socket import Socket

#: The seat at a finished game is kept for so long, in case of a rematch.
_REMATCH_SECONDS = 30 * 24 * 3600


class SeatToken(Struct):
    server: str
    table: str
    token: Token
    #: The server is the one inside this player's own window, wherever that listens today.
    hosted: bool = False
    game: str = ""
    options: dict[str, Value] = {}
    clock: str = ""
    seat: int = 0
    opponent: str = ""
    finished: bool = False
    #: The last round that went into the library.
    kept: int = 0
    updated: float = 0

    @property
    def link(self) -> Link:
        return Link(self.server, self.table)

    @property
    def _path(self) -> Path:
        return _folder() / f"{sha256(self.token.encode()).hexdigest()[:16]}.json"

    def claim(self) -> FileLock | None:
        """None if another window is using it, which is how one person can try both seats.

        Raises `FileError`, as `save` does.
        """
        lock = FileLock(self._path.with_suffix(".lock"), blocking=False, thread_local=False)
        try:
            _folder().parent.mkdir(parents=True, exist_ok=True)
            _folder().mkdir(0o700, exist_ok=True)
            lock.acquire()
        except Timeout:
            return None
        except OSError as error:
            raise _failure(error) from error
        return lock

    def save(self) -> None:
        try:
            files.write_atomically(self._path, msgspec.json.encode(self), files.MEGABYTE)
        except FileError as error:
            raise _failure(error) from error

    def discard(self) -> None:
        for path in self._path, self._path.with_suffix(".lock"):
            with suppress(OSError):
                path.unlink()


@dataclass
class Visit:
    """One stay at a network table, which lasts through its rematches."""

    socket: "Socket"
    seat_token: SeatToken
    claim: FileLock | None
    game: Game
    welcome: Welcome
    #: How many requests await their answers.
    unanswered: int = 0

    def write_seat_token(self, opponent: str, finished: bool) -> None:
        """Raises `FileError`."""
        token, welcome = self.seat_token, self.welcome
        token.game, token.options, token.clock = welcome.game, welcome.options, welcome.clock
        token.seat, token.opponent, token.finished = welcome.seat or 0, opponent, finished
        token.updated = time.time()
        token.save()

    def leave(self) -> None:
        self.socket.close()
        if self.claim:
            self.claim.release()


def seat_tokens() -> list[SeatToken]:
    """The last used first. One that cannot be read is left as it is."""
    found = []
    for path in _folder().glob("*.json"):
        with suppress(FileError, msgspec.DecodeError, RecursionError):
            found.append(msgspec.json.decode(files.read_text(path, files.MEGABYTE), type=SeatToken))
    for seat_token in found.copy():
        if seat_token.finished and time.time() - seat_token.updated > _REMATCH_SECONDS:
            found.remove(seat_token)
            seat_token.discard()
    return sorted(found, key=lambda seat_token: -seat_token.updated)


def _folder() -> Path:
    return folders.home() / "seats"


def _failure(error: Exception) -> FileError:
    message = _("Your seat cannot be saved in {path}: {cause}")
    return FileError(message.format(path=files.shown(_folder()), cause=files.cause_of(error)))
