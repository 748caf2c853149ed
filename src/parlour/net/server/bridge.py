"""Draws a seat's view for a visitor that knows no rules: as a board, a scene, or plain text."""

import logging
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import islice
from typing import Any

from msgspec.structs import asdict

from parlour.core import folders
from parlour.core.events import Played
from parlour.core.game import Game
from parlour.core.grid import Cell
from parlour.core.grid_game import GridGame
from parlour.core.intents import KEYS
from parlour.core.language import _, ngettext
from parlour.core.marks import Marks
from parlour.core.match import Match
from parlour.core.operations import Step, difference, footprint
from parlour.core.scene import Frame, Press, SceneGame, Showing
from parlour.core.turns import Turn
from parlour.formats import saves
from parlour.net import words
from parlour.net.protocol import NetworkError, State
from parlour.session import commentary
from parlour.themes.colours import BLACK, ink_on, mix
from parlour.themes.installed import Themes
from parlour.themes.skin import Skin

_MOST_LISTED = 200


def artist_for(game: Game[Any], seat: int | None) -> "Artist":
    if isinstance(game, GridGame):
        return BoardArtist(game, seat)
    return SceneArtist(game, seat) if isinstance(game, SceneGame) else Artist(game, seat)


class Artist:
    """Any game can be shown as its position's text and a list of moves."""

    def __init__(self, game: Game[Any], seat: int | None) -> None:
        self._game, self._seat = game, seat
        self._state: State | None = None

    def look(self) -> dict[str, Any]:
        """What stays the same for the whole game."""
        game = self._game
        return {"kind": "text", "name": game.name, "setup": commentary.setup_name(game), "sides": game.seats}

    def picture(self, match: Match, state: State) -> dict[str, Any]:
        before, self._state = self._state, state
        moved = before is not None and bool(state.turns)
        turn, scores = match._turn, self._game.scores(self._view(match.state))
        forced = commentary.forced_in(self._game, turn)
        told = {
            "moved": moved,
            "status": ". ".join(filter(None, (forced, self._status(match, state)))),
            "remark": words.remark(before, state, self._seat) if before else "",
            "question": words.question(state, self._seat),
            "invitation": self._invitation(state),
            "names": [words.name_of(state, seat) for seat in (0, 1)],
            "scores": [scores.get(side) for side in self._game.seats],
            "details": self._details(match, scores, state.watchers),
            "said": commentary.played_in(self._game, turn),
            "live": self._may_move(match),
            "forced": bool(not match.outcome and self._game.forced_move(match.state)),
            "hasMoved": self._has_moved(match),
        }
        return told | self._draw(match, moved)

    def point(self, match: Match, cell: Cell) -> dict[str, Any]:
        raise NetworkError("malformed", _("There is no such cell"))

    def press(self, match: Match, hotspot: str) -> Press[Any]:
        raise NetworkError("malformed", _("There is nothing like that to press"))

    def _draw(self, match: Match, moved: bool) -> dict[str, Any]:
        game, view = self._game, self._view(match.state)
        moves = game.moves(view, self._seat) if self._seat is not None and self._may_move(match) else ()
        return {"position": game.write_position(view), "moves": list(islice(moves, _MOST_LISTED))}

    def _view(self, position: Any) -> Any:
        return self._game.view(position, self._seat)

    def _may_move(self, match: Match) -> bool:
        return self._seat in match.to_move and not self._game.forced_move(match.state)

    def _has_moved(self, match: Match) -> bool:
        saved = saves.of_match(match)
        return any(isinstance(e, Played) and e.seat == self._seat for e in (*saved.events, *saved.pending))

    def _status(self, match: Match, state: State) -> str:
        if holdup := words.holdup(state, self._seat):
            return holdup
        if outcome := state.outcome:
            winner = "" if outcome.winner is None else words.name_of(state, outcome.winner)
            return commentary.verdict(self._game, outcome, winner, yours=outcome.winner == self._seat)
        if self._seat in state.to_move:
            return _("Your move") if self._may_move(match) else ""
        return _("{name} is thinking…").format(name=words.name_of(state, state.to_move[0]))

    def _invitation(self, state: State) -> str:
        if self._seat is not None or None not in state.players or state.outcome:
            return ""
        free = state.players.index(None)
        return _("{name} invites you to play {side}").format(
            name=words.name_of(state, 1 - free), side=self._game.seats[free]
        )

    def _details(self, match: Match, scores: Mapping[str, int], watchers: int) -> list[str]:
        game = self._game
        details = [f"{_(label)} {score}" for label, score in scores.items() if label not in game.seats]
        if isinstance(game, GridGame) and (upcoming := game.upcoming(self._view(match.state))):
            names = ", ".join(game.pieces[piece - 1].name for piece in upcoming)
            details.append(_("Next: {pieces}").format(pieces=names))
        watchers -= self._seat is None
        watching = ngettext("{count} watching", "{count} watching", watchers).format(count=watchers)
        return [*details, watching] if watchers else details


class BoardArtist(Artist):
    _game: GridGame[Any]

    def look(self) -> dict[str, Any]:
        game, grid = self._game, self._game.grid
        labels = [grid.cell_label(cell) for cell in grid.cells]
        light, dark = (_skin(game, dark) for dark in (False, True))
        return super().look() | {
            "kind": "board",
            "width": grid.width,
            "height": grid.height,
            "features": game.look,
            "turned": self._seat is not None and game.bottom_seat not in (None, self._seat),
            "bottom": game.bottom_seat,
            "columns": [grid.column_label(column) for column in range(grid.width)],
            "rows": [grid.row_label(row) for row in range(grid.height)],
            "labels": labels if any(labels) else [],
            "cellNames": [grid.name(cell) for cell in grid.cells],
            "pieceNames": [piece.name for piece in game.pieces],
            "light": light,
            "dark": None if dark == light else dark,
        }

    def point(self, match: Match, cell: Cell) -> dict[str, Any]:
        game, view = self._game, self._view(match.state)
        if cell not in game.grid.cells:
            return super().point(match, cell)
        if self._seat is None or not self._may_move(match):
            raise NetworkError("turn", _("It is not your turn"))
        paths = game.paths(view, self._seat, cell)
        return {"paths": [asdict(path) | {"preview": game.preview(view, path.move)} for path in paths]}

    def _draw(self, match: Match, moved: bool) -> dict[str, Any]:
        game, turn = self._game, match._turn
        view = self._view(turn.state)
        marks, steps = game.marks(view), self._steps(turn)
        drawn = {
            "cells": game.cells(view),
            "marks": marks if self._may_move(match) else Marks(highlighted=marks.highlighted),
            "lastMove": footprint(game.grid, steps) if turn.played and game.look.last_move else (),
        }
        return drawn | {"steps": [{"operations": step, "cue": game.cue(step)} for step in steps if moved]}

    def _steps(self, turn: Turn) -> list[Step]:
        game = self._game
        if not game.capabilities.secrets:
            return [step for step in turn.steps(game) if step]
        # The game's own steps are worked out from the secrets, and might show them.
        return difference(game.cells(self._view(turn.states[0])), game.cells(self._view(turn.state)))


class SceneArtist(Artist):
    _game: SceneGame[Any]

    def __init__(self, game: SceneGame[Any], seat: int | None) -> None:
        super().__init__(game, seat)
        self._scene = game.scene
        self._scene_state = self._scene.opening

    def look(self) -> dict[str, Any]:
        scene = self._scene
        return super().look() | {
            "kind": "scene",
            "width": scene.width,
            "height": scene.height,
            "art": _art(self._game),
        }

    def press(self, match: Match, hotspot: str) -> Press[Any]:
        showing = self._showing(match)
        if not any(spot.name == hotspot for spot in self._scene.still(showing).hotspots):
            return super().press(match, hotspot)
        press = self._scene.press(showing, hotspot)
        self._scene_state = press.state
        return press

    def _draw(self, match: Match, moved: bool) -> dict[str, Any]:
        showing = self._showing(match)
        lead_in = self._scene.lead_in(showing) if moved else ()
        return {"still": _plain(self._scene.still(showing)), "leadIn": [*map(_plain, lead_in)]}

    def _showing(self, match: Match) -> Showing[Any]:
        assert self._state
        return Showing(
            match.view(self._seat),
            self._scene_state,
            tuple(words.name_of(self._state, seat) for seat in (0, 1)),
            () if self._seat is None else (self._seat,),
            {option.name: option.default({}) for option in self._game.preferences},
            afar=tuple(seat for seat in (0, 1) if seat != self._seat),
        )


def _plain(frame: Frame) -> dict[str, Any]:
    """A browser knows keys, not intents."""
    hotspots = [
        asdict(spot)
        | {"intents": (), "keys": (*spot.keys, *(k for i in spot.intents for k in KEYS.get(i, ())))}
        for spot in frame.hotspots
    ]
    return asdict(frame) | {"hotspots": hotspots}


@cache
def _themes() -> Themes:
    return Themes(folders.home() / "themes", logging.getLogger("parlour.server").warning)


@lru_cache(64)
def _art(game: SceneGame[Any]) -> Mapping[str, str]:
    return game.scene.art()


@lru_cache(64)
def _skin(game: GridGame[Any], dark: bool) -> dict[str, Any]:
    themes, look = _themes(), game.look
    skin = Skin(themes.find("board", look.board), themes.find("pieces", look.pieces), dark)
    return {
        "background": skin.background,
        "foreground": skin.foreground,
        "frame": skin.frame,
        "depths": mix(skin.background, BLACK, 0.62),
        "ink": ink_on(skin.foreground if look.chequered else skin.background),
        "frameInk": ink_on(skin.frame),
        "surface": skin.board_picture("surface"),
        "cell": skin.board_picture("cell"),
        "oddCell": skin.board_picture("odd-cell"),
        "pieces": [skin.piece_pictures(piece) for piece in game.pieces],
    }
