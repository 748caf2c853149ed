"""The ways to get a match: start one, or load one."""

import os
from collections.abc import Callable, Iterator
from typing import Any

from parlour.core import files, saves
from parlour.core.errors import FileError, OptionError, ParlourError, PositionError
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match, position_text
from parlour.core.registry import find_game
from parlour.core.timeline import Timeline


def new(
    game: str | Game[Any],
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


def load(path: str | os.PathLike[str], game: str | None = None) -> Match:
    """The match in a file. `game`, if given, is the id of the game that it must hold."""
    wanted = None if game is None else find_game(game)
    try:
        match = from_saved(saves.decode(files.read_text(path, saves.LARGEST)))
        if wanted and match.game.id != wanted.id:
            message = _("It holds {found}, not {wanted}")
            raise FileError(message.format(found=match.game.name, wanted=wanted.name))
    except ParlourError as error:
        message = _("Cannot open {path}: {cause}")
        raise FileError(message.format(path=files.shown(path), cause=error)) from error
    return match


def read(
    path: str | os.PathLike[str],
    game: str | None = None,
    on_error: Callable[[ParlourError], object] | None = None,
) -> Iterator[Match]:
    """Every match in a file. With `on_error`, a broken one is passed to it instead of raising."""
    try:
        match = load(path, game)
    except FileError as error:
        if on_error is None:
            raise
        on_error(error)
    else:
        yield match


def from_saved(saved: saves.Saved, rules: Game[Any] | None = None) -> Match:
    """Replay a record through the rules into a new match, so that a wrong one harms nothing."""
    game = (rules or find_game(saved.game)).with_options(None, **saved.options)
    match = Match(game, saved.seed, saved.position, saved.events)
    match.tags.update(saved.tags)
    if saved.undone:
        timeline = Timeline(match)
        if not 0 < saved.undone <= timeline.cursor:
            raise FileError(_("undone must be from 0 to {turns}").format(turns=timeline.cursor))
        timeline.seek(timeline.cursor - saved.undone)
    for event in saved.pending:
        if len(match.to_move) < 2:
            raise FileError(_("A move is pending, but no other seat is to move"))
        match.play(event.move, event.seat)
    return match
