"""The table's line to the worker: one question or timer at a time, and never a stale answer."""

from collections.abc import Callable
from hashlib import blake2b

from parlour.core.match import Match
from parlour.engines.worker import Worker
from parlour.search.analysis import Analysis
from parlour.session.loop import Loop


class Thinker:
    def __init__(self, loop: Loop, worker: Worker, on_failure: Callable[[Exception], None]) -> None:
        self._loop = loop
        self._worker = worker
        self._on_failure = on_failure
        self._awaited: object = None

    @property
    def busy(self) -> bool:
        return self._awaited is not None

    def ask(
        self, match: Match, seat: int, level: int, seconds: float | None, then: Callable[[Analysis], None]
    ) -> None:
        """For a move. The answer's value means nothing where there was no need to search."""
        self._worker.think(match.view(seat), level, _seed_for(match, seat), self._expect(then), seconds)

    def appraise(self, match: Match, seat: int, seconds: float, then: Callable[[Analysis], None]) -> None:
        """For the position's value."""
        self._worker.analyse(match.view(seat), seconds, self._expect(then))

    def _expect(self, then: Callable[[Analysis], None]) -> Callable[[Analysis | Exception], None]:
        self._awaited = seat_token = object()

        def receive(answer: Analysis | Exception) -> None:
            if isinstance(answer, Exception):
                self._on_failure(answer)
            else:
                then(answer)

        def deliver(answer: Analysis | Exception) -> None:
            self._loop.post(lambda: self._redeem(seat_token, lambda: receive(answer)))

        return deliver

    def wait(self, seconds: float, then: Callable[[], None]) -> None:
        self._awaited = seat_token = object()
        self._loop.post(lambda: self._redeem(seat_token, then), seconds)

    def cancel(self) -> None:
        if self.busy:
            self._awaited = None
            self._worker.cancel()

    def _redeem(self, seat_token: object, task: Callable[[], None]) -> None:
        if seat_token is self._awaited:
            self._awaited = None
            task()


def _seed_for(match: Match, seat: int) -> int:
    """The same match gets the same replies, through a hash that does not give away the deal."""
    text = f"{match.seed} {match._turn.event_count} {seat}"
    return int.from_bytes(blake2b(text.encode(), digest_size=7).digest())
