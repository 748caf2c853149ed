"""The stage: who stands where, how they feel, and what can be pressed."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from parlour.core.cues import Cue
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.core.scene import Frame, Hotspot, Press, Scene, Showing
from parlour.games.rock_paper_scissors import announcer, layout
from parlour.games.rock_paper_scissors.artwork import artwork
from parlour.games.rock_paper_scissors.layout import Performer, Picture, Words
from parlour.games.rock_paper_scissors.rules import Position
from parlour.games.rock_paper_scissors.throws import LETTERS, THROWS, round_winner

_REMATCH = "rematch"
_COLOURS = ("red", "blue")
_PEOPLE = ("first-person", "second-person")
#: For rock, paper and scissors. S cannot be scissors, since it is Down.
_OWN_KEYS = (("1", "R"), ("2", "P"), ("3",))
_SECRET_KEYS = ("ASD", "JKL")
#: The roulette slows down before it stops.
_SPIN_SECONDS = (0.07, 0.07, 0.08, 0.09, 0.10, 0.11, 0.13, 0.15, 0.18)
_REVEAL_SECONDS = 0.1


class Stage(Scene[None]):
    width, height = layout.STAGE.width, layout.STAGE.height
    opening = None

    def art(self) -> Mapping[str, str]:
        return artwork()

    def poster(self) -> Frame:
        cast = (
            Performer(_PEOPLE[0], _COLOURS[0], _("You"), "1", "happy", "paper", fortune=1),
            Performer("robot", _COLOURS[1], _("Computer"), "0", "surprised", "rock"),
        )
        picture = Picture(cast, Words(_("Tonight only"), _("Rock, paper, scissors!")))
        for place, (letter, throw) in enumerate(THROWS.items()):
            picture.button(layout.button_box(place, None), throw, announcer.NAMES[letter])
        return Frame(picture.sprites, picture.labels, description=_("A child and a robot on a stage"))

    def still(self, showing: Showing[None]) -> Frame:
        position: Position = showing.view.state
        outcome = showing.view.outcome
        winner = round_winner(*position.last) if position.played else None
        cast = []
        for seat, who in _cast(showing, position.points):
            if position.played:
                fortune = 0 if winner is None else 1 if winner == seat else -1
                who = who._replace(
                    throw=THROWS[position.last[seat]], fortune=fortune, mood=_mood(seat, winner)
                )
            if outcome:
                who = who._replace(mood=_mood(seat, outcome.winner), crowned=outcome.winner == seat)
            elif len(showing.humans + showing.afar) > 1 and seat not in showing.view.to_move:
                who = who._replace(bubble=_("Ready"))
            cast.append(who)
        return _frame(showing, cast, _words(showing), over=outcome is not None)

    def lead_in(self, showing: Showing[None]) -> Sequence[Frame]:
        position: Position = showing.view.state
        if not position.played or (showing.view.outcome and not showing.view.game.outcome(position)):
            return ()  # nobody has thrown, or somebody has given up
        winner = round_winner(*position.last)
        lost = winner not in showing.humans and bool(showing.humans)
        cue: Cue = "tie" if winner is None else "wrong" if lost else "right"
        return [*_roulette(showing, winner), replace(self.still(showing), seconds=_REVEAL_SECONDS, cue=cue)]

    def press(self, showing: Showing[None], hotspot: str) -> Press[None]:
        if hotspot == _REMATCH:
            return Press(None, request="again")
        throw, _dash, number = hotspot.partition("-")
        if int(number) not in showing.view.to_move:
            return Press(None)
        return Press(None, throw, int(number), cue="pick")

    def text(self, showing: Showing[None]) -> str:
        return "\n".join(announcer.report(showing))


def _mood(seat: int, winner: int | None) -> str:
    return "surprised" if winner is None else "happy" if winner == seat else "sad"


def _cast(showing: Showing[None], points: Sequence[int]) -> Iterator[tuple[int, Performer]]:
    """From left to right. A lone human keeps the left and the same face, whichever seat is theirs."""
    for side, seat in enumerate((1, 0) if showing.humans == (1,) else (0, 1)):
        figure = _PEOPLE[side] if seat in showing.humans + showing.afar else "robot"
        yield seat, Performer(figure, _COLOURS[seat], showing.names[seat], str(points[seat]))


def _words(showing: Showing[None]) -> Words:
    position: Position = showing.view.state
    showing = replace(showing, names=tuple(map(announcer.shortened, showing.names)))
    deed = announcer.deed(position) if position.played else ""
    if showing.view.outcome:
        last = announcer.round_result(showing) if position.played else ""
        return Words(last, announcer.match_result(showing), deed)
    coming = announcer.round_number(showing, position.played + 1)
    if position.played:
        return Words(_("Next: {round}").format(round=coming), announcer.round_result(showing), deed)
    return Words(coming, _("Choose in secret!") if len(showing.humans) > 1 else _("Choose your throw!"))


def _roulette(showing: Showing[None], winner: int | None) -> Iterator[Frame]:
    """It spins alike whatever was thrown, under the score from before the round."""
    position: Position = showing.view.state
    points = [points - (seat == winner) for seat, points in enumerate(position.points)]
    number = announcer.round_number(showing, position.played)
    chant = (_("Rock…"), _("Rock, paper…"), _("Rock, paper, scissors!"))
    for step, seconds in enumerate(_SPIN_SECONDS):
        cast = [
            who._replace(mood="keen", throw=THROWS[LETTERS[(step + side) % 3]], hop=12 * (1 - step % 2))
            for side, (_seat, who) in enumerate(_cast(showing, points))
        ]
        words = Words(number, chant[step * len(chant) // len(_SPIN_SECONDS)])
        yield replace(_frame(showing, cast, words), seconds=seconds, cue="tick", description=number)


def _frame(showing: Showing[None], cast: Sequence[Performer], words: Words, over: bool = False) -> Frame:
    picture = Picture(cast, words)
    hotspots = []
    if over:
        picture.rematch(_("Rematch"))
        hotspots.append(Hotspot(_REMATCH, _("Rematch"), layout.REMATCH, (Intent.SELECT,)))
    secret = len(showing.humans) > 1
    # A player who is ready keeps their buttons, so that neither the picture nor the cursor jumps.
    for seat in () if over else showing.humans:
        for place, (letter, throw) in enumerate(THROWS.items()):
            box, name = layout.button_box(place, seat if secret else None), announcer.NAMES[letter]
            keys = (_SECRET_KEYS[seat][place],) if secret else _OWN_KEYS[place]
            picture.button(box, throw, name, keys[0], hinted=showing.hint == throw and not secret)
            label = f"{showing.names[seat]}: {name}" if secret else name
            hotspots.append(Hotspot(f"{throw}-{seat}", label, box, keys=keys, secret=secret))
    ready = [_("{name} is ready").format(name=who.name) for who in cast if who.bubble]
    description = ". ".join([*announcer.report(showing), *ready])
    return Frame(picture.sprites, picture.labels, hotspots, description=description)
