import pytest

import parlour
from parlour.engines.jobs import PlainLoop
from parlour.session.factory import SessionFactory
from parlour.session.session import Session


class Room:
    """A factory with a real worker and library, whose time passes only when a test says so."""

    def __init__(self):
        self.time, self.warnings, self.updates = 0.0, [], []
        self.loop = PlainLoop()
        self.factory = SessionFactory(self.loop, self.warnings.append, lambda: self.time)

    def sit(self, game, seats, clock=None, **options):
        match = parlour.new(game, seed=1, **options)
        match.tags.update({"Seats": seats} | ({"Clock": clock} if clock else {}))
        return self.begin(Session(match, self.factory))

    def begin(self, session):
        session.listeners.append(self.updates.append)
        session.begin()
        self.settle(session)
        return session

    def settle(self, session):
        self.loop.run_while(lambda: session.busy)

    def play(self, session, *moves):
        for move in moves:
            assert session.play(move or session.match.legal_moves(session.human_to_move)[0])
            self.settle(session)


@pytest.fixture
def room():
    room = Room()
    yield room
    room.factory.close()
