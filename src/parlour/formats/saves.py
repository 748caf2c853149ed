"""The `.parlour` format: versioned JSON with one event on each line. See docs/files.md."""

import re
from collections import deque
from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from parlour.core import files
from parlour.core.errors import FileError, ParlourError
from parlour.core.events import Event, Played
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.match import Match
from parlour.core.options import Value
from parlour.core.registry import find_game
from parlour.core.tree import Drawing, Node

SUFFIX = ".parlour"
FORMAT = "parlour"
#: A game without variations or annotations is written as version 1, which every release reads.
VERSION = 2
LARGEST = 8 * files.MEGABYTE
_OPENING = re.compile(r"""\A\s*\{\s*(?:"[^"}]*(?:"\s*(?::|\Z)|\Z)|\Z)|^\{\s*"format"\s*:""", re.MULTILINE)


class Annotation(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """What a node has beside its turn and its comment."""

    preface: str = ""
    marks: tuple[str, ...] = ()
    clock: float | None = None
    opponent_clock: float | None = None
    evaluation: str = ""
    drawings: tuple[Drawing, ...] = ()


_ANNOTATED = attrgetter(*Annotation.__struct_fields__)


class Variation(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    #: What it branches from: 0 for the main line, or the number of an earlier variation, counted from 1.
    line: int
    #: How many moves of the game come before it.
    after: int
    comments: dict[int, str] = {}
    annotations: dict[int, Annotation] = {}
    events: list[Event]


class Saved(Struct, kw_only=True, forbid_unknown_fields=True):
    """The fields of version 2 are unset where they are not needed, since version 1 refuses them."""

    format: str = FORMAT
    version: int = 1
    game: str
    options: dict[str, Value] = {}
    seed: int
    position: str | None = None
    tags: dict[str, str] = {}
    comments: dict[int, str] = {}
    annotations: dict[int, Annotation] | UnsetType = UNSET
    undone: int = 0
    pending: list[Played] = []
    events: list[Event]
    variations: list[Variation] | UnsetType = UNSET


def of_match(match: Match) -> Saved:
    """The whole tree. With variations, the cursor goes to the end of the main line."""
    main, variations = match._tree.main_line(), []
    lines = [main]
    for number, line in enumerate(lines):  # it grows as it is read
        for parent in line:
            for child in parent.children[1:]:
                lines.append(nodes := child.main_line())
                variations.append(Variation(line=number, after=parent.turn.move_count, **_described(nodes)))
    own, keeps_cursor = _described(main), not variations or match._node is main[-1]
    return Saved(
        version=VERSION if variations or own["annotations"] else 1,
        game=match.game.id,
        options=dict(match.game.options),
        seed=match.seed,
        position=match._start,
        tags=match.tags,
        comments=match._loose_comments | own["comments"],
        annotations=own["annotations"] or UNSET,
        undone=len(main) - 1 - match._cursor if keeps_cursor else 0,
        pending=[Played(*entry) for entry in match._pending.items() if keeps_cursor],
        events=own["events"],
        variations=variations or UNSET,
    )


def _described(nodes: Sequence[Node]) -> dict[str, Any]:
    by_count = sorted(_by_count(nodes).items())
    annotations = {at: own for at, node in by_count if (own := Annotation(*_ANNOTATED(node))) != Annotation()}
    comments = {at: node.comment for at, node in by_count if node.comment}
    events = [event for node in nodes for event in node.turn.events]
    return {"comments": comments, "annotations": annotations, "events": events}


def _by_count(nodes: Sequence[Node]) -> dict[int, Node]:
    """By the number of moves that lead to each. An early end gives way to the move before it."""
    return {node.turn.move_count: node for node in reversed(nodes)}


def to_match(saved: Saved, rules: Game | None = None) -> Match:
    """Replay a record through the rules into a new match, so that a wrong one harms nothing."""
    game = rules or find_game(saved.game)
    if game.options != saved.options:
        game = game.with_options(None, **saved.options)
    match = Match(game, saved.seed, saved.position, saved.events)
    match.tags.update(saved.tags)
    main = match._line
    lines = [_annotated(main, {}, saved.annotations or {})]
    for number, variation in enumerate(saved.variations or (), 1):
        try:
            lines.append(_add_variation(match, lines, variation))
        except ParlourError as error:
            raise FileError(_("Variation {number}: {cause}").format(number=number, cause=error)) from error
    match._follow(main)
    match.comments = saved.comments  # last, or a variation would take those that have no move yet
    if not 0 <= saved.undone <= match._cursor:
        raise FileError(_("undone must be from 0 to {turns}").format(turns=match._cursor))
    match._seek(match._cursor - saved.undone)
    for event in saved.pending:
        if len(match.to_move) < 2:
            raise FileError(_("A move is pending, but no other seat is to move"))
        match.play(event.move, event.seat)
    return match


def _add_variation(match: Match, lines: Sequence[dict[int, Node]], variation: Variation) -> dict[int, Node]:
    if not 0 <= variation.line < len(lines):
        raise FileError(_("It branches from a line that does not come before it"))
    if not (start := lines[variation.line].get(variation.after)) or not start.children:
        raise FileError(_("Its line does not go on after move {number}").format(number=variation.after))
    match._start_line(start)
    match._replay(deque(variation.events))
    if not match._cursor or match._pending:
        raise FileError(_("It does not end with a whole turn"))
    return {variation.after: start} | _annotated(match._line[1:], variation.comments, variation.annotations)


def _annotated(
    nodes: Sequence[Node], comments: dict[int, str], annotations: dict[int, Annotation]
) -> dict[int, Node]:
    """The nodes by the number of moves that lead to each, with their comments and annotations added."""
    by_count = _by_count(nodes)
    if strays := {*comments, *annotations} - by_count.keys():
        raise FileError(_("There is no move {number} to annotate").format(number=min(strays)))
    for at, comment in comments.items():
        by_count[at].comment = comment
    for at, annotation in annotations.items():
        for name in Annotation.__struct_fields__:
            setattr(by_count[at], name, getattr(annotation, name))
    return by_count


def encode(saved: Saved) -> str:
    check_notes(saved)
    saved = msgspec.structs.replace(saved, comments=dict(sorted(saved.comments.items())))
    fields = []
    for name, value in msgspec.structs.asdict(saved).items():
        if name in ("events", "variations") and value is not UNSET:
            rows = ",".join(f"\n    {_json(row)}" for row in value)
            fields.append(f'  "{name}": [{rows}\n  ]')
        elif value is not UNSET and (value or name != "comments"):
            fields.append(f'  "{name}": {_json(value)}')
    return "{\n" + ",\n".join(fields) + "\n}\n"


def check_notes(saved: Saved) -> None:
    """A program may have put anything in a match's tags and comments."""
    comments = [saved.comments, *(variation.comments for variation in saved.variations or ())]
    for notes, shape, message in (
        (saved.tags, dict[str, str], _("Tags must be text ({cause})")),
        (comments, list[dict[int, str]], _("Comments must be text, by the number of a move ({cause})")),
    ):
        try:
            msgspec.json.encode(msgspec.convert(notes, shape))
        except (msgspec.ValidationError, UnicodeEncodeError) as error:
            raise FileError(message.format(cause=error)) from None


def _json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()


def suits(head: str) -> bool:
    """Whether a text that begins so is JSON, and not another program's with its list of `moves`."""
    return bool(_OPENING.search(head)) and ('"format"' in head or '"moves"' not in head)


def decode(text: str) -> Saved:
    """A title above the JSON, and a Markdown fence round it, are passed over."""
    if not (opening := _OPENING.search(text)):
        raise FileError(_("This is not a Parlour file"))
    text = "\n" * text.count("\n", 0, opening.start()) + text[opening.start() :].rstrip("`\r\n ")
    try:
        _check_version(msgspec.json.decode(text))  # first, since a newer file may hold anything else
        return msgspec.json.decode(text, type=Saved, strict=False)  # other programs write 8 as 8.0 or "8"
    except RecursionError:
        raise FileError(_("The file is nested too deeply")) from None
    except msgspec.DecodeError as error:
        cause = files.fault_in(text, error)
        if "truncated" in cause:
            raise FileError(_("The file is cut short")) from None
        raise FileError(_("The file is damaged: {cause}").format(cause=cause)) from None


def _check_version(fields: dict[str, Any]) -> None:
    if fields.get("format") != FORMAT:
        raise FileError(_("This is not a Parlour file"))
    try:
        version = msgspec.convert(fields.get("version"), Annotated[int, msgspec.Meta(ge=1)], strict=False)
    except msgspec.ValidationError:
        raise FileError(_("The file is damaged: it has no proper version number")) from None
    if version > VERSION:
        message = _("It was saved by a newer Parlour (format version {found}; this one reads {known})")
        raise FileError(message.format(found=version, known=VERSION))


def with_suffix(name: str) -> str:
    """The file that a player means who types a name with no suffix."""
    return name if Path(name).suffix else name + SUFFIX


def located(name: str) -> str:
    """The file that a player means who opens `name`: the suffix may have been left out."""
    return name + SUFFIX if not files.exists(name) and files.exists(name + SUFFIX) else name
