"""The lessons of Reversi. The learner is Dark, and rows count from the top."""

from parlour.core.language import _
from parlour.core.lessons import Claim, Lesson, LessonStep, Mistake


def _flipping(least: int, most: int = 64) -> Claim:
    """Each flip is one disc more for Dark and one fewer for Light, and the new disc counts too."""
    return Claim("gain", 1, 2 * least + 1, 2 * most + 1)


_WINS = Claim("result", least=1)
_LOSES = Claim("result", most=-1)

_RULES = [
    LessonStep(
        text=_("You are Dark. Pick a marked cell, to trap a light disc between two dark ones."),
        point_at=("c2", "b3", "e4", "d5"),
        right=("c2", "b3", "e4", "d5"),
        claims=(_flipping(1),),
        praise=_("A trapped disc flips to your colour. Every move must flip at least one."),
    ),
    LessonStep(
        position="....../....../XOOO../..XO../....../...... X",
        text=_("You can trap a whole line. Flip three discs at once."),
        right=("e3",),
        claims=(_flipping(3),),
        praise=_("All three lay between your new disc and your old one."),
        mistakes=[
            Mistake(_("That flips only one. Play at the end of the light line."), claim=_flipping(1, 1))
        ],
    ),
    LessonStep(
        position="....../.X.X../..OO../.XO.../.X..../...... X",
        text=_("Lines go across, up and down, or slanting. Find the cell that traps all three ways."),
        right=("d4",),
        claims=(_flipping(3),),
        praise=_("Every line that your new disc traps is flipped."),
        mistakes=[
            Mistake(
                _("That traps just one line. Try the cell that touches all three."), claim=_flipping(1, 2)
            )
        ],
    ),
    LessonStep(
        position=".O.OOO/XOOOOO/XOXOOO/XOXXOO/OOXXXX/XXXXXO X",
        text=_("A player who cannot flip anything must pass. Take the corner, and see."),
        point_at=("a1",),
        right=("a1",),
        claims=(Claim("replies", most=0), _WINS),
        praise=_("Light cannot flip a disc, so Light passes and you go again."),
        reply=("pass",),
        mistakes=[Mistake(_("Then Light takes the corner, and wins."), claim=_LOSES, reply=("a1",))],
    ),
    LessonStep(
        text=_("The game ends when nobody can move. Fill the last cell."),
        right=("c1",),
        claims=(_WINS,),
        praise=_("You have more discs than Light, so you win!"),
    ),
]

LESSONS = (Lesson("rules", _("How to play"), _RULES, "small"),)
