"""The lessons of Four-in-a-row. The learner is Red, unless a step says otherwise."""

from parlour.core.grid import Cell, Grid
from parlour.core.language import _
from parlour.core.lessons import Claim, Lesson, LessonStep, Mistake

_GRID = Grid(7, 6)


def _board(rows: str) -> str:
    """The position with these rows at the bottom."""
    return "......./" * (_GRID.height - 1 - rows.count("/")) + rows


def _cells(*names: str) -> tuple[Cell, ...]:
    """From names such as `c1`, which is column 3 of the bottom row."""
    return tuple(map(_GRID.find, names))


def _wins_in(turns: int) -> Claim:
    return Claim("result", 2 * turns - 1, least=1)


def _loses_in(turns: int) -> Claim:
    return Claim("result", 2 * turns, most=-1)


def _survives(turns: int) -> Claim:
    return Claim("result", 2 * turns, least=0)


_RULES = [
    LessonStep(
        text=_("You are Red. Pick any column to drop a disc."),
        right=("1", "2", "3", "4", "5", "6", "7"),
        claims=(Claim("any"),),
        praise=_("A disc falls as far as it can. Then it is Yellow's turn."),
        reply=("4",),
    ),
    LessonStep(
        position=_board("..OO.../.OXXX.."),
        text=_("Four of your discs in a row win. Finish your row."),
        right=("6",),
        claims=(_wins_in(1),),
        praise=_("Four in a row. You win!"),
        mistakes=[Mistake(_("That is not four. Drop a disc right beside your three."))],
    ),
    LessonStep(
        position=_board("....O../...XO../..XXO.."),
        text=_("Rows can go upwards too. Yellow has three: stop the fourth!"),
        right=("5",),
        claims=(_survives(1),),
        praise=_("Blocked! Always look for Yellow's threes."),
        mistakes=[Mistake(_("Then Yellow makes four. Drop your disc on top."), None, _loses_in(1), ("5",))],
    ),
    LessonStep(
        position=_board("...XO../..XOX../.XOOXO."),
        text=_("Rows can also slant. Make four with the marked discs."),
        point_at=_cells("b1", "c2", "d3"),
        right=("5",),
        claims=(_wins_in(1),),
        praise=_("Four in a slanting row. Now you know all the rules!"),
        mistakes=[Mistake(_("That is not four. Follow your discs up, like stairs."))],
    ),
]

LESSONS = (Lesson("rules", _("How to play"), _RULES),)
