"""Playing cards as SVG shapes. Even their numbers are paths, so they look the same without any font."""

WIDTH, HEIGHT = 106, 145
RED, BLACK = "#d23f36", "#22304a"
_GOLD, _SKIN = "#f2b73d", "#ffd9b8"

# Hearts, spades, diamonds and clubs, 20 across and centred on the origin.
_SUITS = (
    "M0 10C-4 5-10 1.5-10-4A5.2 5.2 0 0 1 0-5.5A5.2 5.2 0 0 1 10-4C10 1.5 4 5 0 10Z",
    "M0-11C4-6 10-3 10 2A4.7 4.7 0 0 1 1.3 4.5Q1.6 8 4 10H-4Q-1.6 8-1.3 4.5A4.7 4.7 0 0 1-10 2"
    "C-10-3-4-6 0-11Z",
    "M0-11Q3.5-5 8.5 0Q3.5 5 0 11Q-3.5 5-8.5 0Q-3.5-5 0-11Z",
    "M-3.5-2.2A4.8 4.8 0 1 1 3.5-2.2A4.8 4.8 0 1 1 1.2 4Q1.6 8 4 10H-4Q-1.6 8-1.2 4A4.8 4.8 0 1 1-3.5-2.2Z",
)
# Strokes in a square of 20.
_INDICES = {
    "2": "M5.5 6.5C5.5 1.5 14.5 1.5 14.5 7C14.5 10.5 8 13 5.5 17H15",
    "3": "M5.5 3H14L9.5 8.5C16.5 8 16.5 17.2 9.5 17.2Q6.5 17.2 5.2 15",
    "4": "M13 17V3L4.5 13H16",
    "5": "M14 3H6.8L6 9.2C17 5.5 17 17.2 9.5 17.2Q6.7 17.2 5.3 15.3",
    "6": "M13 3C8 3 5.4 7 5.4 12.5A4.6 4.6 0 1 0 5.4 12.4",
    "7": "M5 3H15Q10 9 8.5 17",
    "8": "M10 9.2a3.6 3.2 0 1 1 .1 0a4.6 4 0 1 1-.2 0Z",
    "9": "M7 17C12 17 14.6 13 14.6 7.5A4.6 4.6 0 1 0 14.6 7.6",
    "T": "M2 5L4.5 3V17M9.5 7a4 4 0 0 1 8 0v6a4 4 0 0 1-8 0Z",
    "J": "M9.5 3H13.5V13A4 4 0 0 1 5.5 13",
    "Q": "M4.5 8a5.2 5.2 0 0 1 10.4 0v4a5.2 5.2 0 0 1-10.4 0ZM10.5 12.5L16 18",
    "K": "M5.5 3V17M14.5 3L5.5 12M9 9L15 17",
    "A": "M4 17L10 3L16 17M6.2 12.8H13.8",
}
# The heights of the pips in the two side columns, and in the middle one.
_PIPS: dict[str, tuple[tuple[int, ...], tuple[int, ...]]] = {
    "2": ((), (-36, 36)),
    "3": ((), (-36, 0, 36)),
    "4": ((-36, 36), ()),
    "5": ((-36, 36), (0,)),
    "6": ((-36, 0, 36), ()),
    "7": ((-36, 0, 36), (-18,)),
    "8": ((-36, 0, 36), (-18, 18)),
    "9": ((-39, -13, 13, 39), (0,)),
    "T": ((-39, -13, 13, 39), (-26, 26)),
}
# What each of the court wears behind the face, and in front of it. {robe} is the suit's colour.
_COURT = {
    "J": (
        '<path d="M-17-14H17V5Q17 9 12 9H-12Q-17 9-17 5Z" fill="#b8742f"/>',
        '<path d="M6-24Q10-42 22-40Q21-27 6-24Z" fill="{gold}"/>'
        '<path d="M-19-13Q-22-29 0-29Q20-29 17-15Q0-20-19-13Z" fill="{robe}"/>',
    ),
    "Q": (
        '<path d="M-16-14Q0-28 16-14Q24 8 19 17H-19Q-24 8-16-14Z" fill="#8a4a2b"/>',
        '<path d="M-15-7Q-14-21 0-21Q14-21 15-7Q5-10 0-16Q-5-10-15-7Z" fill="#8a4a2b"/>'
        '<path d="M-11-20L-14-32L-6-27L0-37L6-27L14-32L11-20Z" fill="{gold}"/>'
        '<circle cy="-25" r="2.2" fill="{robe}"/>',
    ),
    "K": (
        '<path d="M-17-14H17V2Q15 20 0 26Q-15 20-17 2Z" fill="#c9ced8"/>',
        '<path d="M0 0Q-6-2-11 5Q-4 6 0 2.5Q4 6 11 5Q6-2 0 0Z" fill="#aab1c0"/>'
        '<path d="M-16-14L-19-36L-9-27L0-40L9-27L19-36L16-14Z" fill="{gold}"/>'
        '<circle cy="-22" r="3" fill="{robe}"/>',
    ),
}


def index(rank: str, colour: str) -> str:
    return f'<path d="{_INDICES[rank]}" fill="none" stroke="{colour}" stroke-width="2.5"/>'


def front(rank: str, suit: int) -> str:
    colour = BLACK if suit % 2 else RED

    def pip(x: float, y: float, size: float, fill: str = colour, upright: bool = True) -> str:
        place = f"translate({x} {y}) scale({size} {size if upright else -size})"
        return f'<path d="{_SUITS[suit]}" fill="{fill}" transform="{place}"/>'

    if rank in _COURT:
        middle = _courtier(rank, colour) + pip(0, 35, 0.6, "#fffdf7")
    elif rank in _PIPS:
        sides, centre = _PIPS[rank]
        places = [(x, y) for x, column in ((-16, sides), (0, centre), (16, sides)) for y in column]
        middle = "".join(pip(x, y, 0.85, upright=y <= 0) for x, y in places)
    else:
        middle = pip(0, 0, 2.5)
    corner = f'<g transform="translate(-47 -64)">{index(rank, colour)}</g>{pip(-37, -36, 0.55)}'
    return _card(f'{corner}<g transform="rotate(180)">{corner}</g>{middle}')


def back() -> str:
    lattice = "".join(
        f'<path d="M{x} {y - 5}l4 5l-4 5l-4-5z"/>' for x in range(-32, 33, 16) for y in range(-50, 51, 20)
    )
    return _card(
        '<rect x="-44" y="-63" width="88" height="126" rx="5" fill="#e4674c"/>'
        f'<g fill="#fff6e0" opacity=".35">{lattice}</g><circle r="25" fill="#fff6e0"/>'
        '<path d="M-8-7C-8-18 9-18 9-7C9-1 0-1 0 5M0 14v.1" fill="none" stroke="#e4674c" stroke-width="5.5"/>'
    )


def _courtier(rank: str, robe: str) -> str:
    behind, in_front = (part.format(robe=robe, gold=_GOLD) for part in _COURT[rank])
    return (
        '<rect x="-26" y="-48" width="52" height="96" rx="6" fill="#fdf0cf"/>'
        f'<path d="M-26 42V32Q-24 13 0 13Q24 13 26 32V42q0 6-6 6H-20q-6 0-6-6Z" fill="{robe}"/>'
        f'<path d="M-14 16Q0 30 14 16" fill="none" stroke="{_GOLD}" stroke-width="4"/>'
        f'{behind}<circle cy="-4" r="14.5" fill="{_SKIN}"/>'
        '<g fill="#ff9d8a" opacity=".7"><circle cx="-9" r="2.8"/><circle cx="9" r="2.8"/></g>'
        f'<path d="M-5.5-6v1M5.5-6v1" stroke="{BLACK}" stroke-width="3"/>'
        f'<path d="M-3.5 4.5Q0 8 3.5 4.5" fill="none" stroke="#a5402f" stroke-width="1.6"/>{in_front}'
    )


def _card(picture: str) -> str:
    return (
        '<rect x="2" y="5" width="103" height="140" rx="10" fill="#06231f" opacity=".35"/>'
        '<rect x="2" y="1" width="102" height="140" rx="9" fill="#fffdf7" stroke="#d9d2c0"/>'
        f'<g transform="translate(53 71)">{picture}</g>'
    )
