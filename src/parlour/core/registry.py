"""The installed games, found through the entry-point group `parlour.games`, and new matches of them."""

import warnings
from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

from parlour.core.errors import OptionError, PositionError, UnknownGameError, quote
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match, position_text


@cache
def catalogue() -> Mapping[str, Game]:
    """Each installed game by its id, with its default options, in the order of the home screen."""
    from importlib.metadata import entry_points  # slow to import, and the window opens first

    games: list[Game] = []
    for entry in entry_points(group="parlour.games"):
        try:
            game = entry.load()()
            if not isinstance(game, Game) or game.id != entry.name:
                raise TypeError(f"{entry.value} is not a Game with the id {entry.name!r}")
        except Exception as error:  # a plug-in can fail in any way, and must not take the others with it
            message = _("The game {name} cannot be loaded: {cause}")
            warnings.warn(message.format(name=entry.name, cause=error), stacklevel=2)
        else:
            games.append(game)
    return MappingProxyType({game.id: game for game in sorted(games, key=lambda game: (game.shelf, game.id))})


def find_game(name: object) -> Game:
    """The game with this id, however it is capitalised or spaced. A `Game` stands for its id."""
    name = name.id if isinstance(name, Game) else name
    wanted = "-".join(str(name).lower().replace("_", " ").split())
    if wanted not in catalogue():
        message = _("There is no game called {name}; the games are: {known}")
        raise UnknownGameError(message.format(name=quote(name), known=", ".join(catalogue())))
    return catalogue()[wanted]


def new(
    game: str | Game,
    preset: str | None = None,
    seed: int | None = None,
    position: str | None = None,
    **options: object,
) -> Match:
    """Start a match of the game with this id, from its usual start or from `position`.

    `options` overrule the preset. A position brings its own size. The same `seed` gives the same deal.
    """
    if isinstance(game, Game):
        # A game object has options already; only a preset starts afresh.
        rules, kept = game, game.options if preset is None else {}
    else:
        rules, kept = find_game(game), {}
    implied = {} if position is None else rules.options_in(position_text(position))
    try:
        rules.with_options(None, **implied)
    except OptionError as error:
        raise PositionError(_("The position does not fit: {cause}").format(cause=error)) from None
    return Match(rules.with_options(preset, **{**kept, **implied, **options}), seed, position)
