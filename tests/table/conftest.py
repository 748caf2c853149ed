import pytest

import parlour
from parlour.table.house import House
from parlour.table.loop import PlainLoop


class Room:
    """A house with a real worker and library, whose time passes only when a test says so."""

    def __init__(self):
        self.time, self.warnings, self.news = 0.0, [], []
        self.loop = PlainLoop()
        self.house = House(self.loop, self.warnings.append, lambda: self.time)

    def sit(self, game, seats, clock=None, **options):
        match = parlour.new(game, seed=1, **options)
        match.tags.update({"Seats": seats} | ({"Clock": clock} if clock else {}))
        return self.begin(self.house.seat(match))

    def begin(self, table):
        table.listeners.append(self.news.append)
        table.begin()
        self.settle(table)
        return table

    def settle(self, table):
        self.loop.run_while(lambda: table.busy)

    def play(self, table, *moves):
        for move in moves:
            assert table.play(move or table.match.legal_moves(table.human_to_move)[0])
            self.settle(table)


@pytest.fixture
def room():
    room = Room()
    yield room
    room.house.close()
