"""The lessons of Ataxx. The learner is Red."""

from parlour.core.language import _
from parlour.core.lessons import Claim, Lesson, LessonStep, Mistake
from parlour.core.match import Match


def _flips(match: Match, move: str) -> int:
    before, after = match.state, match.game.play(match.state, move)
    return int(before.theirs.bit_count() - after.mine.bit_count())


def _flipping(least: int, most: int = 8) -> Claim:
    return Claim(_flips, least=least, most=most)


_RULES = [
    LessonStep(
        text=_("You are Red. Pick an empty cell right next to one of your pieces."),
        right=("b5", "a4", "b4", "d2", "e2", "d1"),
        claims=(Claim("gain", 1, least=1),),
        praise=_("That is a clone: a new piece grows, and the old one stays."),
        mistakes=[
            Mistake(
                _("That was a jump, so you got no new piece. Go just one cell."),
                claim=Claim("gain", 1, most=0),
            )
        ],
    ),
    LessonStep(
        position="4o/3o1/5/5/x4 x",
        text=_("A piece can also jump two cells. Pick your piece, then the marked cell."),
        point_at=("c3",),
        right=("a1c3",),
        claims=(_flipping(1),),
        praise=_("A jump leaves its old cell. And the blue piece next to you turned red!"),
        mistakes=[
            Mistake(_("No blue piece is next to that cell. Jump to the marked one."), claim=_flipping(0, 0))
        ],
    ),
    LessonStep(
        position="3oo/2oo1/3o1/1x3/xx3 x",
        text=_("Wherever you land, all the blue pieces around you turn red. Turn three."),
        right=("c3", "a1c3", "b1c3"),
        claims=(_flipping(3),),
        praise=_("Three at once! Pieces that touch at a corner count too."),
        mistakes=[
            Mistake(_("Look for the empty cell that touches three blue pieces."), claim=_flipping(0, 2))
        ],
    ),
    LessonStep(
        position="ooooo/ooooo/xoo1o/xxxoo/xxxxx x",
        text=_("When the board is full, the most pieces win. Fill it with a clone."),
        point_at=("d3",),
        right=("d3",),
        claims=(Claim("result", 1, least=1),),
        praise=_("The board is full and you have more pieces. You win!"),
        mistakes=[Mistake(_("A jump leaves a hole, so the game goes on. Just pick the empty cell."))],
    ),
]

LESSONS = (Lesson("rules", _("How to play"), _RULES, "small"),)
