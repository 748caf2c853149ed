"""An exercise on the board: each move is answered, a wrong one is taken back, and none is stored."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from parlour.core.errors import MoveError
from parlour.core.grid import Cell
from parlour.core.intents import READINGS, Intent
from parlour.core.language import _
from parlour.core.tree import Drawing
from parlour.learning.lessons import Answer
from parlour.search.levels import STRONGEST
from parlour.session import referee
from parlour.session.exercises import Exercise
from parlour.session.resources import Resources
from parlour.session.seats import Player
from parlour.session.session import Session
from parlour.session.situation import Hint
from parlour.session.view_model import Action, Card, Message, ViewModel

#: Of all that a game offers, these alone are left.
_KEPT = frozenset((Intent.TURN_BOARD, Intent.COPY_POSITION, Intent.SAVE_PICTURE, *READINGS))
#: A wrong move stays on the board for so many times the usual pause.
_PAUSES_ON_A_WRONG_MOVE = 2


class Practice(Session):
    def __init__(self, exercise: Exercise, resources: Resources) -> None:
        super().__init__(match := exercise.start(), resources)
        self.exercise, self._learner, self._scene_knows = exercise, match.to_move[0], False
        seats = range(len(self.game.seats))
        self.players = self.seated = tuple(
            Player(None if seat == self._learner else STRONGEST) for seat in seats
        )
        #: Where a wrong move is taken back to.
        self._asked = self.state
        self._said: Answer | None = None
        #: What solving it has earned; None until then.
        self._rewards: list[str] | None = None
        self._is_flawless = True

    def act(self, intent: Intent) -> bool:
        if intent in self.own_actions or intent in _KEPT:
            return super().act(intent)
        return False

    def move(self, move: str, seat: int) -> None:
        before = self.match.copy()
        move = before.copy().play(move, seat)
        self.is_held, self._said = True, None
        self.submit(referee.Move(seat, move))
        self.exercise.check(before, move, self.runner, self._take)
        self.refresh()

    def click(self, cell: Cell) -> None:
        """While a wrong move is on the board, a click only takes it back."""
        if self._is_wrong:
            self._try_again()
        elif not self.is_held:
            super().click(cell)

    def require_human(self, seat: int | None = None) -> int:
        if self._is_wrong:
            self._try_again()
        if self.is_held:
            raise MoveError(_("Wait for the answer") if self._rewards is None else _("This one is solved"))
        return super().require_human(seat)

    def store(self, just_ended: bool = False) -> None:
        pass

    def _play_by_itself(self) -> None:
        pass

    def _hurry_forced_move(self, typed: str = "") -> None:
        pass

    def _look_for_deciding_move(self) -> None:
        pass

    @property
    def _is_wrong(self) -> bool:
        return self.is_held and self._said is not None and not self._said.is_right

    def _take(self, answer: Answer) -> None:
        self._said = answer
        if not answer.is_right:
            self._fail()
        self._reply(answer, answer.reply)
        self.send(replace(self.presenter.update("changed"), cue="right" if answer.is_right else "wrong"))

    def _reply(self, answer: Answer, moves: Sequence[str]) -> None:
        """Play the moves one by one, and then wait for the learner again."""

        def play_first() -> None:
            self.submit(referee.Move(self.match.to_move[0], moves[0]))
            self._reply(answer, moves[1:])
            self.refresh()

        if moves:
            self.runner.wait(0 if self.match._pending else self.seconds_to_pause(), play_first)
        elif not answer.is_right:
            if not answer.reply:  # what goes wrong after a reply may take longer to see
                pause = self.seconds_to_pause() + self.pace * _PAUSES_ON_A_WRONG_MOVE
                self.runner.wait(pause, self._try_again)
        elif self.exercise.is_solved(self.match):
            self._rewards = self.exercise.finish(self.resources.progress, self._is_flawless)
        else:
            self._ask(self.state)

    def _ask(self, state: referee.GameState) -> None:
        self.is_held, self._asked = False, state
        self.selection = None
        self.adopt(state, "changed" if state is self.state else "jumped", self.seated)

    def _try_again(self) -> None:
        if self._is_wrong:
            self._ask(self._asked)

    def _fail(self) -> None:
        self._is_flawless = False
        self.exercise.fail(self.resources.progress)

    def _show_move(self) -> None:
        self.require_human()
        self._fail()
        move = self.exercise.right_move(self.match)
        self.hint = Hint(move, _("Try {move}").format(move=move))
        self.tell(self.hint.text)

    own_actions: ClassVar[Mapping[Intent, Callable[["Practice"], object]]] = {
        Intent.HINT: _show_move,
        Intent.TRY_AGAIN: _try_again,
        Intent.UNDO: _try_again,
    }

    def adjust(self, view: ViewModel) -> ViewModel:
        card, board = self._card(view.actions), view.board
        if board and not self.is_held:
            board = replace(board, drawings=[Drawing("Y", cell, cell) for cell in self.exercise.pointed_at])
        status = "" if self.is_held else view.status
        return replace(
            view,
            subtitle=self.exercise.heading,
            board=board,
            players=[replace(each, role=each.side, face="") for each in view.players],
            has_move_list=False,
            details=["" for _detail in view.details],
            card=card,
            game_time=None,
            status=status,
            status_line=self.message if self.message.text else Message(status),
            actions=view.actions & _KEPT | {action.intent for action in card.actions},
            buttons={Intent.HELP: _("Rules")},
            onward=None,
        )

    def _card(self, actions: frozenset[Intent]) -> Card:
        exercise, answer = self.exercise, self._said
        if answer and self._rewards is not None:
            return Card(Message(_("Right!"), "accent"), [answer.text, *self._rewards], exercise.ways_on())
        if self.is_held and self.busy and not answer:
            return Card(Message(_("Let me think…")))
        if answer and self.is_held:
            headline = (
                Message(_("Right!"), "accent") if answer.is_right else Message(_("Not quite"), "danger")
            )
            return Card(headline, [answer.text], [Action(_("Try again"), Intent.TRY_AGAIN)] * self._is_wrong)
        ways = [Action(_("Show me"), Intent.HINT)]
        ways += [Action(_("Skip"), Intent.NEXT_EXERCISE)] * exercise.can_skip
        return Card(Message(exercise.prompt), [answer.text] if answer else [], ways, is_question=True)
