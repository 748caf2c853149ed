"""What the shared readers and writers must know about one game."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from parlour.core.errors import FileError, IllegalMoveError, ParlourError, quote
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match, position_text
from parlour.core.options import Choice, Value
from parlour.formats import results
from parlour.formats.record import Record
from parlour.formats.registry import BrokenMoveError
from parlour.formats.sources import Source

#: For the dashes of printed books.
DASH = "[-\u2010-\u2015\u2212]"
FLAGS = re.IGNORECASE | re.MULTILINE
OPTION = r"[a-z]{1,20}=[a-z0-9]{1,20}"
_LONGEST_MOVE_SHOWN = 24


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
        record.check_length()
        match = self._set_up(game, record.position)
        counts = [0, *self.play(match, record)]
        words: dict[int, list[str]] = {}
        for written, more in record.comments.items():
            words.setdefault(counts[min(written, len(counts) - 1)], []).extend(more)
        match.comments = {at: " ".join(words[at]) for at in words}
        match.tags.update(record.tags)
        match._left_behind = tuple(sorted(record.left_behind))
        results.end_as_tagged(match)
        return match

    def play(self, match: Match, record: Record) -> Sequence[int]:
        """Play the record's moves, and say for each how many the match then had."""
        counts = []
        for number, move in enumerate(record.moves, 1):
            try:
                self.play_one(match, move)
            except ParlourError as error:
                raise refusal(number, move, error) from error
            counts.append(match._turn.move_count)
        return counts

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

    def written_moves(self, match: Match) -> list[str]:
        return match.moves

    def joined(self, match: Match) -> str:
        """The moves on one line, without numbers."""
        return " ".join(self.written_moves(match))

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


def refusal(number: int, move: str, cause: object) -> BrokenMoveError:
    return BrokenMoveError(number, move[:_LONGEST_MOVE_SHOWN], cause)


def game_over(reason: str) -> IllegalMoveError:
    return IllegalMoveError(_("The game is already over ({reason})").format(reason=reason))
