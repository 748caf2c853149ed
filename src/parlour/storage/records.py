"""A game as the archive keeps it: what a list shows, its record, and what makes it a duplicate."""

import re
import unicodedata
import zlib
from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

import msgspec

from parlour.core.errors import FileError
from parlour.core.events import Event, Played
from parlour.core.game import Game, Outcome
from parlour.core.keys import Replayed, keys_of
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.options import Value
from parlour.core.registry import find_game
from parlour.core.tags import known, players_in
from parlour.formats import results, saves
from parlour.storage import index, positions

#: The letters that Unicode does not take apart into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans(
    {
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "ð": "d",
        "þ": "th",
        "æ": "ae",
        "œ": "oe",
        "\N{LATIN SMALL LETTER DOTLESS I}": "i",
        "’": "'",
    }
)
_YEAR = re.compile(r"(?<![0-9])[12][0-9]{3}(?=(?:[0-9]{4})?(?![0-9]))")
_NUMBER = re.compile(r"0*([0-9]+)")


class Record(NamedTuple):
    """Most games are only tags and moves made by turns. Any other is `whole`: a `.parlour` text, deflated."""

    game: str
    options: str
    tags: str | None
    moves: str | None
    whole: bytes | None

    def replay(self) -> Match:
        try:
            game = rules_of(self.game, self.options)
            if self.whole:
                return saves.to_match(saves.decode(zlib.decompress(self.whole).decode()), game)
            tags = msgspec.json.decode(self.tags or "", type=dict[str, str])
        except (zlib.error, ValueError, msgspec.DecodeError) as error:
            raise FileError(_("It is damaged")) from error
        return saves.to_match(_bare(game, tags, (self.moves or "").split()), game)


class Archived(NamedTuple):
    """A game that is ready to be added."""

    record: Record
    players: tuple[str, str]
    event: str
    date: str
    year: int | None
    result: str
    #: The result as the index has it.
    winner: int
    moves: int
    edges: Sequence[int]
    #: Games with the same digest are duplicates.
    digest: int
    is_annotated: bool = False


@lru_cache(64)
def rules_of(game: str, options: str) -> Game:
    """From a game's id and its options as JSON. Shared, since a game builds its tables on first use."""
    return find_game(game).with_options(None, **msgspec.json.decode(options, type=dict[str, Value]))


@lru_cache(2**14)
def folded(text: str) -> str:
    """`text` as it is searched: in lower case, without accents, and with single spaces.

    >>> folded(" Søren  MÜLLER-Straße")
    'soren muller-strasse'
    """
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    kept = (
        letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cs") and letter != "\0"
    )
    return " ".join("".join(kept).split())


def of_match(match: Match) -> Archived:
    """The whole tree is kept, and the main line is indexed."""
    game, saved, line = match.game, saves.of_match(match), match._tree.main_line()
    moves = [event.move for event in saved.events if isinstance(event, Played)]
    turns = [node.turn for node in line if node.turn.played or node is line[0]]
    keys = [keys_of(game).of(turn.state) for turn in turns] if positions.can_explore(game) else []
    play = b"" if keys else msgspec.json.encode([saved.game, saved.options, saved.position, saved.events])
    archived = of_moves(game, match.tags, Replayed(moves, keys, line[-1].turn.outcome), play)
    if saved == _bare(game, match.tags, moves):
        return archived
    whole = zlib.compress(saves.encode(saved).encode())
    return archived._replace(
        record=archived.record._replace(tags=None, moves=None, whole=whole),
        is_annotated=bool(saved.comments or saved.annotations or saved.variations),
    )


def of_moves(game: Game, tags: Mapping[str, str], replayed: Replayed, play: bytes = b"") -> Archived:
    """A game of only tags and moves from the usual start. Without keys, `play` tells it from others."""
    first, second, *_others = *players_in(game, tags), ""
    event, date = known(tags, "Event"), known(tags, "Date")
    result, winner = result_of(known(tags, "Result"), replayed.outcome) if len(game.seats) == 2 else ("", 0)
    year = _YEAR.search(date)
    # Keys make a game that is turned a duplicate too.
    names = (_essence(text, year[0] if year else "") for text in (first, second, event))
    numbers = (" ".join(_NUMBER.findall(text)) for text in (date, known(tags, "Round")))
    heading = "\n".join([*names, *numbers, str(winner)])
    digest = blake2b(heading.encode() + play + array("Q", replayed.keys).tobytes(), digest_size=8).digest()
    return Archived(
        Record(
            game.id, _options_of(game), msgspec.json.encode(tags).decode(), " ".join(replayed.moves), None
        ),
        (first, second),
        event,
        date,
        int(year[0]) if year else None,
        result,
        winner,
        len(replayed.moves),
        index.edges_of(replayed.keys, winner),
        int.from_bytes(digest, "little", signed=True),
    )


def result_of(recorded: str, outcome: Outcome | None) -> tuple[str, int]:
    """As text and for the index. The recorded result stands, unless play has overtaken it."""
    lead = results.lead(recorded)
    if outcome and (lead is None or results.winner_by(lead) != outcome.winner):
        return result_of(results.for_winner(outcome.winner), None)
    if lead is None:
        return recorded, index.UNKNOWN
    return recorded, index.FIRST_WON if lead > 0 else index.SECOND_WON if lead < 0 else index.DRAWN


@lru_cache(2**14)
def _essence(name: str, year: str) -> str:
    """Archives differ in the order of a name's words, and in whether an event has its year."""
    return " ".join(sorted(word for word in re.findall(r"\w+", folded(name)) if word != year))


@lru_cache(64)
def _options_of(game: Game) -> str:
    return msgspec.json.encode(dict(game.options)).decode()


def _bare(game: Game, tags: dict[str, str], moves: Sequence[str]) -> saves.Saved:
    events: list[Event] = [Played(count % 2, move) for count, move in enumerate(moves)]
    return saves.Saved(game=game.id, options=dict(game.options), seed=0, tags=tags, events=events)
