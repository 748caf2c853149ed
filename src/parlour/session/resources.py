"""What all sessions share: the loop, the workers, the library and the preferences."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from parlour.core import folders
from parlour.core.errors import FileError, OptionError
from parlour.core.language import _
from parlour.core.match import Match
from parlour.engines.jobs import Loop
from parlour.engines.worker import Worker
from parlour.storage import settings
from parlour.storage.library import Library, Result, Slot
from parlour.storage.preferences import Preferences

_RETRY_SECONDS = 0.5


class Resources:
    """Trouble with the disk never stops play: `warn` hears of each kind once."""

    def __init__(
        self, loop: Loop, warn: Callable[[str], None], now: Callable[[], float] = time.monotonic
    ) -> None:
        self.loop, self.now, self._warn = loop, now, warn
        self._warned: set[str] = set()
        #: The last attempt to store a game worked.
        self.saving = True
        self._is_retrying = False
        self.worker, self.coach_worker = Worker(), Worker()
        self.library = Library(folders.home(), self.warn)
        self.preferences = Preferences(folders.home(), self.warn)

    @property
    def player_name(self) -> str:
        return self.preferences.get(settings.NAME) or _("Player")

    def keep(self, match: Match, slot: Slot, result: Result | None = None) -> None:
        """Store a game in the library: now, or else as soon as another process lets go of it."""
        self._write(lambda: self.library.keep(match, slot, result))

    def warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self._warn(message)

    @contextmanager
    def warning_of_errors(self) -> Iterator[None]:
        try:
            yield
        except (FileError, OptionError) as error:
            self.warn(str(error))

    def close(self) -> None:
        self.worker.close()
        self.coach_worker.close()
        with self.warning_of_errors():
            self.library.close()

    def _write(self, write: Callable[[], object]) -> None:
        try:
            write()
            self.saving = True
        except FileError as error:
            if self.saving:
                self.warn(str(error))
            self.saving = False
        if self.saving and self.library.has_waiting and not self._is_retrying:
            self._is_retrying = True
            self.loop.post(self._retry, _RETRY_SECONDS)

    def _retry(self) -> None:
        self._is_retrying = False
        self._write(self.library.flush)
