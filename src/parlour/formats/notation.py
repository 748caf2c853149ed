"""What the shared readers and writers must know about one game."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any, ClassVar, NamedTuple

from parlour.core.errors import FileError, IllegalMoveError, ParlourError, quote
from parlour.core.files import one_line
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match, position_text
from parlour.core.options import Choice, Value
from parlour.core.tree import Node
from parlour.core.turns import Turn
from parlour.formats import results
from parlour.formats.record import Line, Record, read_comment
from parlour.formats.registry import BrokenMoveError
from parlour.formats.sources import Source

#: For the dashes of printed books.
DASH = "[-\u2010-\u2015\u2212]"
FLAGS = re.IGNORECASE | re.MULTILINE
OPTION = r"[a-z]{1,20}=[a-z0-9]{1,20}"
MOST_MOVES = 10_000


class _Played(NamedTuple):
    """A line of a record, once it is in the tree."""

    #: From the node that it branches from.
    nodes: list[Node]
    #: By the number of written moves, the place in `nodes` that they lead to.
    places: list[int]


@lru_cache(32)
def _rules(kind: type[Game[Any]], options: frozenset[tuple[str, Value]]) -> Game[Any]:
    """Shared between matches, since a game builds its tables on first use."""
    return kind(None, **dict(options))


class Notation:
    """A subclass gives the patterns, and overrides whatever else its game's files do differently."""

    kind: ClassVar[type[Game[Any]]]
    move: ClassVar[str]
    position: ClassVar[str]
    #: What may close a game.
    result: ClassVar[str] = results.USUAL
    #: What may stand between moves and means nothing, beside spaces and numbers.
    filler: ClassVar[str] = r"[,\"']"
    #: The option that picks the starting position, if there is one.
    layout: ClassVar[str | None] = None
    #: Other programs take a `;` for a comment, which may then hold a `}`.
    has_line_comments: ClassVar[bool] = True

    # Reading.

    def rules(self, **options: Value) -> Game[Any]:
        return _rules(self.kind, frozenset(options.items()))

    def rules_for(self, record: Record, movetext: str, source: Source) -> Game[Any]:
        """The rules that a game is played by. It has its tags and position, but as yet no moves."""
        options = dict(self.rules().options_in(position_text(record.position or "")))
        for pair in record.tags.pop("Options", "").lower().split():
            if not re.fullmatch(OPTION, pair):
                raise FileError(_("Write an option as NAME=VALUE, not {given}").format(given=quote(pair)))
            name, value = pair.split("=")
            options[name] = value
        return self.rules(**options)

    def move_pattern(self, game: Game[Any]) -> str:
        return self.move

    def bare_moves(self, line: str, record: Record) -> str:
        """A line of a list of games, less what the game's own tools write beside the moves."""
        return line

    def replay(self, game: Game[Any], record: Record) -> Match:
        """Raises `ParlourError` if the main line is broken. A variation is kept as far as it is sound."""
        if len(record.moves) > MOST_MOVES:
            raise FileError(_("It has more than the limit of {count} moves").format(count=MOST_MOVES))
        match = self._set_up(game, record.position)
        lines = [_Played(match._line, [0, *self.play(match, record)])]
        _annotate(game, record, lines[0])
        match.tags.update(record.tags)
        results.end_as_tagged(match)
        if record.variations:
            for variation in record.variations:
                lines.append(self._branch(match, lines[variation.parent], variation, record.left_behind))
            match._follow(lines[0].nodes)
        match._left_behind = tuple(sorted(record.left_behind))
        return match

    def _branch(self, match: Match, parent: _Played, variation: Line, left_behind: set[str]) -> _Played:
        if variation.replaces >= len(parent.places):  # it branches from moves that were left out
            return _Played([], [])
        place = parent.places[variation.replaces]
        match._start_line(start := parent.nodes[max(place - 1, 0)])
        played = _Played(match._line, [0])
        try:
            if variation.moves and not start.children:
                raise FileError(_("It takes the place of no move"))
            played.places.extend(self.play(match, variation))
        except FileError as error:
            message = _("A variation at move {number} is left out where it breaks: {cause}")
            left_behind.add(message.format(number=start.turn.move_count + 1, cause=one_line(str(error))))
        before = " ".join(variation.comments.pop(0, ()))
        if len(played.nodes) > 1:
            played.nodes[1].preface = before
            played.nodes[1].marks = tuple(variation.marks.pop(0, ()))
            _annotate(match.game, variation, played)
        elif not variation.moves:
            read_comment(parent.nodes[place], before, colour_of(match.game, parent.nodes[place]))
        return played

    def play(self, match: Match, line: Line) -> Iterable[int]:
        """Play the moves, and say where the cursor is after each."""
        for number, move in enumerate(line.moves, 1):
            try:
                self.play_one(match, move)
            except ParlourError as error:
                raise BrokenMoveError(number, move, error) from error
            yield match._cursor

    def play_one(self, match: Match, move: str) -> None:
        """Files often leave a forced move out."""
        if match.outcome:
            raise game_over(match.outcome.reason)
        try:
            match.play(move)
        except IllegalMoveError:
            game = match.game
            if (forced := game.forced_move(match.state)) is None:
                raise
            after = game.play(match.state, forced)
            game.read_move(after, move.lower(), *game.to_move(after))  # so that a refusal changes nothing
            match.play(forced)
            match.play(move)

    def _set_up(self, game: Game[Any], position: str | None) -> Match:
        # These games have no chance, and a fixed seed makes a conversion give the same file every time.
        match = Match(game, 0, position)
        if position is None:
            return match
        for named in self._layouts(game):
            if named.start() == match.state:
                return Match(named, 0)
        return match

    def _layouts(self, game: Game[Any]) -> list[Game[Any]]:
        """The same rules with each starting position that has a name."""
        if self.layout is None:
            return [game]
        option = game.declared_options()[self.layout]
        assert isinstance(option, Choice)
        return [self.rules(**{**game.options, self.layout: name}) for name in option.choices]

    # Writing.

    def set_up_tags(self, match: Match) -> dict[str, str]:
        """`Options` and `FEN`, where the game is not the usual one."""
        usual, game = self.rules(), match.game
        options = {
            name: value
            for name, value in game.options.items()
            if name != self.layout and value != usual.options[name]
        }
        tags = {}
        if self.needs_position(match, self.rules(**options)):
            tags["FEN"] = start_of(match)
            options = {name: options[name] for name in options if name not in game.options_in(tags["FEN"])}
        return options_tag(options) | tags

    def needs_position(self, match: Match, plain: Game[Any]) -> bool:
        """Without a move, only the position shows which game it is."""
        return not match.moves or match._tree.root.turn.state != plain.start()

    def write_move(self, game: Game[Any], turn: Turn) -> str:
        """The move of a turn, as it stands under tags."""
        return turn.move

    def joined(self, match: Match) -> str:
        """The moves on one line, without numbers."""
        return " ".join(match.moves)

    def result_of(self, match: Match) -> str:
        """The recorded result, unless play has overtaken it."""
        recorded = "" if match.can_redo else match.tags.get("Result", "").strip()
        if not match.outcome:
            return recorded or results.UNFINISHED
        lead = results.lead(recorded)
        agrees = lead is not None and results.winner_by(lead) == match.outcome.winner
        return recorded if agrees else self.score(match)

    def score(self, match: Match) -> str:
        """The result of a game that is over."""
        assert match.outcome
        return results.for_winner(match.outcome.winner)

    # Patterns.

    @cached_property
    def closing(self) -> str:
        """A result that stands by itself."""
        result = re.sub(r"-(?!9\])", DASH, self.result)
        return rf"(?<![^\s}})])(?:{result})(?![^\s{{)\[;])"

    @cached_property
    def moves_in(self) -> re.Pattern[str]:
        return re.compile(self.move, FLAGS)


def options_tag(options: Mapping[str, Value]) -> dict[str, str]:
    text = " ".join(f"{name}={value}".lower() for name, value in options.items())
    return {"Options": text} if text else {}


def start_of(match: Match) -> str:
    return match.game.write_position(match._tree.root.turn.state)


def colour_of(game: Game[Any], node: Node) -> str:
    """The initial of the side that is not to move at a node: `w` or `b`."""
    return game._player_tags[1 - game.to_move(node.turn.state)[0]][0].lower()


def _annotate(game: Game[Any], line: Line, played: _Played) -> None:
    for at in sorted({*line.comments, *line.marks}):
        if at < len(played.places):
            node = played.nodes[played.places[at]]
            node.marks += tuple(line.marks.get(at, ()))
            read_comment(node, " ".join(line.comments.get(at, ())), colour_of(game, node))


def game_over(reason: str) -> IllegalMoveError:
    return IllegalMoveError(_("The game is already over ({reason})").format(reason=reason))
