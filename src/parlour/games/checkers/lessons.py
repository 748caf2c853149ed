"""The lessons of Checkers. The learner is Black in the first, and White in the others."""

from parlour.core.language import _
from parlour.core.lessons import Claim, Lesson, LessonStep, Mistake
from parlour.core.match import Match


def _new_kings(match: Match, move: str) -> int:
    before, after = match.state, match.game.play(match.state, move)
    return int((after.theirs & after.kings).bit_count() - (before.mine & before.kings).bit_count())


def _taking(pieces: int) -> Claim:
    return Claim("gain", 1, pieces, pieces)


def _wins_in(turns: int) -> Claim:
    return Claim("result", 2 * turns - 1, least=1)


_CROWNS = Claim(_new_kings, least=1)

_RULES = [
    LessonStep(
        text=_("You are Black. Pick a man in your front row, then a dark square in front of it."),
        right=("9-13", "9-14", "10-14", "10-15", "11-15", "11-16", "12-16"),
        claims=(Claim("any"),),
        praise=_("A man moves one square forwards, always on a slant."),
    ),
    LessonStep(
        position="B:W18,29,31:B5,14",
        text=_("Jump over the white man, onto the marked square."),
        point_at=("23",),
        right=("14x23",),
        claims=(_taking(1),),
        praise=_("You captured it. When you can capture, you must!"),
    ),
    LessonStep(
        position="B:W14,22,29:B3,10",
        text=_("If you can jump again, keep going. Jump to one marked square, then the next."),
        point_at=("17", "26"),
        right=("10x17x26",),
        claims=(_taking(2),),
        praise=_("Two men in one move!"),
    ),
    LessonStep(
        position="B:W29:B3,25",
        text=_("Move a man onto the far row."),
        point_at=("30",),
        right=("25-30",),
        claims=(_CROWNS,),
        praise=_("It is crowned, and is now a king."),
        reply=("29-25",),
        mistakes=[Mistake(_("That man has a long way to go. Move the other one."))],
    ),
    LessonStep(
        text=_("A king can go backwards too. Capture the last white man."),
        right=("30x21",),
        claims=(_wins_in(1),),
        praise=_("White has no move left, so you win!"),
    ),
]

_INTERNATIONAL = [
    LessonStep(
        position="W:W28,45:B5,8,33",
        text=_("This board is bigger, and you are White. Here a man captures backwards too. Try it."),
        point_at=("39",),
        right=("28x39",),
        claims=(_taking(1),),
        praise=_("Men still step only forwards, but they jump both ways."),
    ),
    LessonStep(
        position="W:W32,35,48:B3,17,27,30",
        text=_("Two of your men could jump. You must choose the one that captures the most."),
        right=("32x21x12",),
        claims=(_taking(2),),
        praise=_("Two is more than one, so that was your only move."),
    ),
    LessonStep(
        position="W:W13,44:B7,8,25",
        text=_("Capture both men, and watch what happens on the far row."),
        point_at=("2", "11"),
        right=("13x2x11",),
        claims=(_taking(2), Claim(_new_kings, most=0)),
        praise=_("No crown! A man is crowned only if it stops on the far row."),
    ),
    LessonStep(
        position="W:WK46:B13,28",
        text=_("Kings fly! Jump from far away, land on the marked square, and then jump again."),
        point_at=("19",),
        right=("46x19x8", "46x19x2"),
        claims=(_wins_in(1),),
        praise=_("A flying king can land on any empty square beyond the piece that it takes."),
    ),
]

LESSONS = (
    Lesson("rules", _("How to play"), _RULES),
    Lesson("international", _("International rules"), _INTERNATIONAL, "international"),
)
