"""A first lesson in Gomoku."""

from parlour import Claim, Lesson, LessonStep, Mistake

RULES = [
    LessonStep(
        position="......./......./..o.o../oxxxx../...o.../......./.......",
        text="You are Black. Put down a stone to make five in a line.",
        right=("f4",),
        claims=(Claim("result", 1, least=1),),
        praise="Five in a line wins.",
        mistakes=[Mistake("That is not five. Add to your line of four.")],
    ),
    LessonStep(
        position="x....../.o...../..o.x../...o.../..x.o../...x.../.......",
        text="Lines can slant too. White has four: block the fifth.",
        right=("f2",),
        claims=(Claim("result", 2, least=0),),
        praise="Now that line can never be five.",
        mistakes=[Mistake("Then White makes five.", claim=Claim("result", 2, most=-1), reply=("f2",))],
    ),
]

LESSONS = (Lesson("rules", "How to play", RULES, options={"width": 7, "height": 7}),)
