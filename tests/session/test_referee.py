"""The referee under any run of requests, beside a plain `Match` that is told only of what it accepts."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import parlour
from parlour.session import referee
from parlour.session.clocks import TimeControl

GAMES = [
    ("reversi", {"width": 4, "height": 4}),
    ("reversi", {"width": 4, "height": 4, "layout": "random"}),
    ("four-in-a-row", {"width": 4, "height": 4}),
    ("rock-paper-scissors", {"rounds": 3}),
]
CONTROL = TimeControl(1, 2)
seats, kinds = st.sampled_from([0, 1]), st.sampled_from(["takeback", "draw", "rematch"])


class Refereeing(RuleBasedStateMachine):
    @initialize(game=st.sampled_from(GAMES), timed=st.booleans())
    def deal(self, game, timed):
        self.match, self.now = parlour.new(game[0], seed=5, **game[1]), 0
        self.state = referee.state_of(self.match, CONTROL if timed else None)
        self.left, self.held = [60, 60] if timed else [], set()
        self.shown = self.match.copy()

    def step(self, request):
        """What happened, or None for a refusal."""
        before = self.state
        try:
            self.state, happening = referee.step(before, request, self.now)
        except parlour.MoveError:
            return None
        assert referee.step(before, request, self.now) == (self.state, happening)
        assert self.state.number - before.number in ((0,) if self.state.turns == before.turns else (1,)) or (
            happening in ("jumped", "rematch")
        )
        return happening

    @property
    def fallen(self):
        return [seat for seat in self.match.to_move if self.left and self.left[seat] == 0]

    @property
    def running(self):
        has_begun = self.match._cursor and not self.match.can_redo
        return set(self.match.to_move) - self.held if self.left and has_begun else set()

    def play(self, move, seat):
        self.match.play(move, seat)
        if self.left:
            self.left[seat] += CONTROL.increment

    def move(self, seat, pick):
        legal = self.match.legal_moves(seat)
        move = legal[pick % len(legal)] if legal else "a1"
        happening = self.step(referee.Move(seat, move.upper()))
        assert (happening is not None) == bool(legal and not self.fallen)
        if happening:
            self.play(move, seat)
            assert happening == ("changed" if self.match._pending else "moved")

    @rule(seat=seats, pick=st.integers(0, 5))
    def anybody_moves(self, seat, pick):
        self.move(seat, pick)

    @rule(picks=st.lists(st.integers(0, 5), max_size=6))
    def play_goes_on(self, picks):
        for pick in picks:
            self.move(next(iter(self.match.to_move), 0), pick)

    @rule(seat=seats)
    def nonsense(self, seat):
        assert self.step(referee.Move(seat, "z99")) is None

    @rule(seconds=st.sampled_from([1, 7, 45]))
    def time_passes(self, seconds):
        self.now += seconds
        for seat in self.running:
            self.left[seat] = max(0, self.left[seat] - seconds)

    @rule()
    def tick(self):
        forced = not self.match.outcome and self.match.game.forced_move(self.match.state)
        assert self.step(referee.Tick()) == ("moved" if self.fallen or forced else "nothing")
        if self.fallen:
            self.match.time_out(self.fallen[0])
        elif forced:
            self.play(forced, self.match.mover())

    @rule(held=st.frozensets(seats))
    def hold(self, held):
        assert self.step(referee.Hold(held)) == "nothing"
        self.held = held

    @rule(seat=seats)
    def resign(self, seat):
        is_allowed = not (self.match.outcome or self.fallen)
        assert self.step(referee.Resign(seat)) == ("moved" if is_allowed else None)
        if is_allowed:
            self.match.resign(seat)

    @rule(seat=seats, what=kinds)
    def offer(self, seat, what):
        before = self.state
        happening = self.step(referee.Offer(seat, what))
        if happening == "changed":
            assert (seat, what) not in before.asked
            assert (self.state.offer.seat, self.state.offer.what) == (seat, what)
        elif happening not in (None, "nothing"):
            assert (before.offer.seat, before.offer.what) == (1 - seat, what) != (1 - seat, "takeback")
            self.agreed(before.offer, happening)

    @rule(seat=seats, what=kinds, yes=st.booleans(), fits=st.booleans())
    def answer(self, seat, what, yes, fits):
        if (offer := self.state.offer) and fits:
            seat, what = 1 - offer.seat, offer.what
        is_open = offer and (offer.seat, offer.what) == (1 - seat, what) and not self.fallen
        happening = self.step(referee.Answer(seat, what, yes))
        assert bool(happening) == bool(is_open)
        if happening:
            assert self.state.offer is None
            if yes:
                self.agreed(offer, happening)

    def agreed(self, offer, happening):
        assert happening == {"draw": "moved", "takeback": "jumped", "rematch": "rematch"}[offer.what]
        if offer.what == "draw":
            self.match.agree_draw()
        elif offer.what == "takeback":
            self.match.go_to(offer.moves)
            self.match._drop_undone()
            assert offer.seat in self.match.to_move
            assert not self.match.game.forced_move(self.match.state)

    @rule(humans=st.sampled_from([(), (0,), (1,), (0, 1)]), forwards=st.booleans())
    def undo_or_redo(self, humans, forwards):
        match, is_pending = self.match.copy(), self.match._pending and not forwards
        found = False
        while not found and (match.can_redo if forwards else match.can_undo):
            match.redo() if forwards else match.undo()
            has_choice = set(humans) & set(match.to_move) and not match.game.forced_move(match.state)
            found = has_choice or is_pending or not humans or (forwards and not match.can_redo)
        is_allowed = found and not self.fallen
        assert self.step((referee.Redo if forwards else referee.Undo)(humans)) == (
            "jumped" if is_allowed else None
        )
        if is_allowed:
            self.match = match

    @invariant()
    def it_is_the_same_game(self):
        referee.record_in(self.shown, self.state)
        assert (self.shown.events, self.shown.moves) == (self.match.events, self.match.moves)
        assert (self.state.to_move, self.state.outcome) == (self.match.to_move, self.match.outcome)
        assert not self.shown._tree.has_variations

    @invariant()
    def the_clocks_are_right(self):
        assert [clock.at(self.now) for clock in self.state.clocks] == self.left
        assert {seat for seat, clock in enumerate(self.state.clocks) if clock.running} == self.running

    @invariant()
    def only_a_rematch_is_on_offer_once_it_is_over(self):
        assert not self.state.offer or (self.state.offer.what == "rematch") == bool(self.state.outcome)


TestRefereeing = Refereeing.TestCase
TestRefereeing.settings = settings(
    max_examples=150, stateful_step_count=40, derandomize=True, deadline=None, database=None
)


def test_the_chance_of_an_undone_move_is_kept_when_it_is_played_again():
    dealt = parlour.new("lines", seed=1)
    move = dealt.play(dealt.legal_moves()[0])
    match = parlour.Match(dealt.game, seed=2, events=dealt.events)
    match.undo()
    state, _moved = referee.step(referee.state_of(match), referee.Move(0, move), 0)
    assert state.turns[-1].state == dealt.state


def test_a_game_for_one_has_no_offers():
    with pytest.raises(parlour.MoveError, match="two players"):
        referee.step(referee.state_of(parlour.new("samegame")), referee.Offer(0, "draw"), 0)
