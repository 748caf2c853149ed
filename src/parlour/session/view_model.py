"""What is on show, as plain data. The window, the terminal and the page draw it and decide nothing."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from parlour.analysis.judgement import Verdict
from parlour.core.board import Marks
from parlour.core.grid import Cell
from parlour.core.intents import Intent
from parlour.core.language import _
from parlour.core.operations import Cue, Step
from parlour.core.scene import Frame
from parlour.session.clocks import Timer

#: "moved" is a new turn, to be animated; "jumped" is another position, to be shown at once.
Kind: TypeAlias = Literal["moved", "jumped", "changed"]
Tone: TypeAlias = Literal["", "accent", "danger"]


class Message(NamedTuple):
    text: str = ""
    tone: Tone = ""
    #: Where to look after a refused move.
    cells: tuple[Cell, ...] = ()


class Action(NamedTuple):
    label: str
    intent: Intent


class Badge(NamedTuple):
    """A move's rating, on the cell that leads to it."""

    text: str
    exact: bool
    best: bool


class BoardModel(Struct, frozen=True):
    cells: bytes
    marks: Marks = Marks()
    last_move: Sequence[Cell] = ()
    hinted: Sequence[Cell] = ()
    #: The click that leads on to the hinted move.
    hinted_click: Cell | None = None
    #: The move that was played from here in the game under review.
    judged: Sequence[Cell] = ()
    verdict: Verdict = "best"
    badges: Mapping[Cell, Badge] = {}
    refused: Sequence[Cell] = ()
    #: The piece that is picked up.
    picked: Cell | None = None
    pointed_at: Cell | None = None


class PlayerCard(Struct, frozen=True):
    seat: int
    side: str
    name: str
    #: The side, or the computer's level.
    role: str
    score: str
    #: To move, or the winner.
    active: bool
    away: bool
    clock: Timer | None


class MoveItem(Struct, frozen=True):
    text: str
    #: What `Session.look_at_move` takes.
    id: int


class MoveRow(Struct):
    number: int
    #: One for each seat, or None where it has no move in this row.
    moves: list[MoveItem | None]
    #: 0 on the main line, 1 in a variation, 2 in a variation of that.
    depth: int = 0
    starts_variation: bool = False


class ReviewModel(Struct, frozen=True):
    headline: Message
    advice: str
    line: str
    #: Stopping, going on, or the way to the turning point.
    action: Action | None
    is_running: bool
    #: The graph has room for so many moves. Its heights, from 0 to 1, begin with that of the start.
    length: int
    heights: Sequence[float]
    verdicts: Sequence[Verdict]
    #: Places among the moves, from 0: of the one that was played from the board on show, and of the turn.
    current: int | None
    turning_point: int | None


class ViewModel(Struct, frozen=True, kw_only=True):
    #: A grid game has a board, and a scene a frame. Any other game has its position's text, and its moves.
    board: BoardModel | None
    turned: bool
    frame: Frame | None
    position: str
    choices: Sequence[str]
    #: The one who sits opposite comes first.
    players: Sequence[PlayerCard]
    scores: Mapping[str, int]
    #: The pieces that come next.
    upcoming: Sequence[int]
    #: Short facts for a lone player, or a network game: the deal, the best score, who watches.
    details: Sequence[str]
    game_time: Timer | None
    moves: Sequence[MoveRow]
    current_move: int | None
    review: ReviewModel | None
    #: Whose move it is, or why nobody's.
    status: str
    #: For a status bar: the last message or the question while there is one, else the status with its notes.
    status_line: Message
    result: str
    #: An offer that awaits `AGREE` or `DECLINE`.
    question: str
    #: To a watcher who could take a free seat.
    invitation: str
    #: A click or a typed move would be played, and whether others at this screen must not see it.
    may_move: bool
    is_secret: bool
    #: What can be done now; the buttons to show, which may be disabled; and the way on, if there is one.
    actions: frozenset[Intent]
    buttons: Mapping[Intent, str]
    onward: Action | None

    @property
    def score_line(self) -> str:
        return "   ".join(f"{_(label)} {score}" for label, score in self.scores.items())

    @property
    def score_sentence(self) -> str:
        return ", ".join(f"{_(label)} {score}" for label, score in self.scores.items())

    def clock_line(self, now: float) -> str:
        cards = sorted(self.players, key=lambda card: card.seat)
        return "   ".join(f"{card.side} {card.clock.text(now)}" for card in cards if card.clock)


class Animation(NamedTuple):
    cells: bytes
    steps: Sequence[Step]


class Update(Struct, frozen=True):
    """The whole of one change: all that is now on show, and how to get there."""

    view: ViewModel
    kind: Kind
    #: A hint, a refusal or a remark that is new.
    message: Message = Message()
    animation: Animation | None = None
    #: A scene's frames before its still.
    lead_in: Sequence[Frame] = ()
    #: What was played and what that did, for those who cannot see it happen.
    played: str = ""
    effects: str = ""
    #: One sound for now, and one for when the animation is over.
    cue: Cue | None = None
    end_cue: Cue | None = None
    #: A player who is doing something else would want to know.
    is_urgent: bool = False

    @property
    def announcement(self) -> str:
        """For a screen reader: where a jump has led, or the move, with the score if it had effects."""
        if self.kind == "jumped":
            return self.view.status
        return ". ".join(filter(None, (self.played, self.effects, self.effects and self.view.score_sentence)))
