"""Every sprite: the files in art/, and the segments and cards, which are drawn here."""

from pathlib import Path

from parlour.core.files import read_svg
from parlour.games.higher_lower import cards, deck

BACK = "card-back"
CONFETTI = ("#ffd257", "#ff7f66", "#8fe0ff", "#fff6e0", "#c9a6ff")

_FOLDER = Path(__file__).with_name("art")
_FILES = ("table", "watch", "trophy")
_CRYSTAL = "#1d2a22"

# A character is 30 by 52 before it is slanted.
_SEGMENTS = {
    "a": "M5.2 1.5H24.8L20.6 6.3H9.4Z",
    "b": "M25.8 2.4V23L23.7 25.3L21.2 22.6V7.6Z",
    "c": "M25.8 49.6V29L23.7 26.7L21.2 29.4V44.4Z",
    "d": "M5.2 50.5H24.8L20.6 45.7H9.4Z",
    "e": "M4.2 49.6V29L6.3 26.7L8.8 29.4V44.4Z",
    "f": "M4.2 2.4V23L6.3 25.3L8.8 22.6V7.6Z",
    "g": "M7.5 26L9.7 23.6H20.3L22.5 26L20.3 28.4H9.7Z",
    "h": "M12.6 7.4H17.4V24L15 25.6L12.6 24Z",
    "i": "M12.6 44.6H17.4V28L15 26.4L12.6 28Z",
}
_ICONS = {
    "higher": '<path d="M13 3L24 15H17V23H9V15H2Z" fill="#1f8f66" stroke="#1f8f66"/>',
    "lower": '<path d="M13 23L24 11H17V3H9V11H2Z" fill="#d9533c" stroke="#d9533c"/>',
    "on": '<path d="M7 4L22 13L7 22Z" fill="#1f8f66" stroke="#1f8f66"/>',
}


def card_name(dealt: str) -> str:
    """The sprite of the last card. Suits are only for show, but no card comes twice in a deck."""
    rank = dealt[-1]
    suit = (deck.since_shuffle(dealt[:-1]).count(rank) + deck.RANKS.index(rank)) % deck.SUITS
    return f"card-{rank}{suit}"


def artwork() -> dict[str, str]:
    return {
        **{name: read_svg(_FOLDER / f"{name}.svg") for name in _FILES},
        **_display(),
        **_cards(),
        **_decorations(),
    }


def _svg(width: float, height: float, shapes: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
        f'<g stroke-linecap="round" stroke-linejoin="round">{shapes}</g></svg>'
    )


def _slanted(width: float, path: str) -> str:
    """With the faint shadow that a liquid crystal casts on the reflector behind it."""
    shapes = f'<path d="{path}" opacity=".16" transform="translate(1 1)"/><path d="{path}"/>'
    return _svg(width, 52, f'<g fill="{_CRYSTAL}" transform="translate(2 0) skewX(-5)">{shapes}</g>')


def _display() -> dict[str, str]:
    lap = '<path d="M2 2V11H8M11 11L15.5 2L20 11M13 8.5H18M24 11V2H27.5a2.7 2.7 0 0 1 0 5.4H24" fill="none"'
    return {
        **{f"digit-{name}": _slanted(30, path) for name, path in _SEGMENTS.items() if name not in "hi"},
        **{f"letter-{name}": _slanted(30, path) for name, path in _SEGMENTS.items()},
        "colon": _slanted(10, "M2.7 14h4.6v5h-4.6zM2.7 33h4.6v5h-4.6z"),
        "lap": _svg(32, 13, f'{lap} stroke="{_CRYSTAL}" stroke-width="2.2"/>'),
    }


def _cards() -> dict[str, str]:
    fan = "".join(
        f'<g transform="translate(120 221) rotate({turn}) translate(-{cards.WIDTH / 2} -216)">{card}</g>'
        for turn, card in ((-19, cards.front("3", 3)), (0, cards.front("8", 1)), (19, cards.front("K", 0)))
    )
    drawings = {BACK: cards.back()} | {
        f"card-{rank}{suit}": cards.front(rank, suit) for rank in deck.RANKS for suit in range(deck.SUITS)
    }
    return {
        **{name: _svg(cards.WIDTH, cards.HEIGHT, shapes) for name, shapes in drawings.items()},
        **{f"rank-{rank}": _svg(20, 20, cards.index(rank, cards.BLACK)) for rank in deck.RANKS},
        "fan": _svg(240, 168, fan),
    }


def _decorations() -> dict[str, str]:
    def tag(colour: str) -> str:
        plate = '<rect x="1" y="{}" width="62" height="57" rx="13" fill="{}" opacity="{}"/>'
        return _svg(64, 62, plate.format(4.5, "#06231f", 0.45) + plate.format(1, colour, 1))

    def key(card: str, glass: str) -> str:
        return _svg(
            20,
            62,
            f'<rect width="20" height="28" rx="3.5" fill="{card}"/>'
            f'<rect y="29" width="20" height="32" rx="3.5" fill="{glass}"/>',
        )

    scrap = '<rect x="1" y="3.5" width="10" height="5" rx="1.5" fill="{}" transform="rotate({} 6 6)"/>'
    return {
        "tall-table": _svg(460, 740, '<rect width="460" height="740" rx="20" fill="#226e63"/>'),
        "tray": _svg(460, 440, '<rect width="460" height="440" rx="20" fill="#134842"/>'),
        "tag": tag("#fff6e0"),
        "tag-hinted": tag("#ffd257"),
        "key": key("#fffdf7", "#b7c4a4"),
        "key-marked": key("#ffd257", "#ffe9a8"),
        **{
            f"icon-{name}": _svg(26, 26, f'<g stroke-width="2.6">{icon}</g>') for name, icon in _ICONS.items()
        },
        **{f"confetti-{n}": _svg(12, 12, scrap.format(hue, 25 + 31 * n)) for n, hue in enumerate(CONFETTI)},
    }
