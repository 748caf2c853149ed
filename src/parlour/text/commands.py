"""What can be typed in place of a move. Commands are whole words, so that no notation looks like one."""

import os
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from parlour.core import files, matches, saves
from parlour.core.errors import OptionError
from parlour.core.language import _
from parlour.core.registry import find_game
from parlour.net.client.table import RemoteTable
from parlour.text.display import position_on_show
from parlour.text.session import Session

_MOST_LISTED = 200
YES, NO = ("y", "yes", _("yes"), "accept"), ("n", "no", _("no"), "decline")


class Command(NamedTuple):
    #: The name, then any other names.
    names: str
    help: str
    run: Callable[..., None]
    #: What follows the name, in brackets if it may be left out.
    argument: str = ""


def obey(session: Session, line: str) -> None:
    """Carry out a command, or else play a move. Raises `ParlourError`.

    Should a game have a move that is spelt like a command, the move wins; `/` in front forces the command.
    """
    name, *rest = line.removeprefix("/").split(maxsplit=1) or [""]
    command = next((command for command in COMMANDS if name.lower() in command.names.split()), None)
    if not command or session.is_move(line):
        session.play(line)
    elif rest and not command.argument:
        raise OptionError(_("Type {command} with nothing after it").format(command=name.lower()))
    elif not rest and command.argument and not command.argument.startswith("["):
        raise OptionError(_("Type {command} {what}").format(command=name.lower(), what=command.argument))
    else:
        command.run(session, *rest)


def _moves(session: Session) -> None:
    table = session.table
    moves = list(islice(table.game.moves(table.match.state, table.require_human()), _MOST_LISTED + 1))
    if len(moves) > _MOST_LISTED:
        moves[-1] = _("and more")
    session.terminal.say_wrapped(moves)


def _history(session: Session) -> None:
    """Moves that were undone are in brackets."""
    timeline = session.table.timeline
    entries = [
        ("{}. {}" if number <= timeline.cursor else "({}. {})").format(turn.move_count, turn.move)
        for number, turn in enumerate(timeline.turns)
        if turn.played
    ]
    session.terminal.say_wrapped(entries or [_("No move has been played")], gap="  ")


def _go(session: Session, number: str) -> None:
    session.table.look_at(session.table.timeline.turn_after(number))


def _continue(session: Session) -> None:
    if session.table.paused:
        session.table.pause(False)
    elif session.table.can_play_on:
        session.table.play_on()
    else:
        session.display.show()


def _pause(session: Session) -> None:
    if session.table.match.outcome:
        session.terminal.say(_("The game is over"))
    else:
        session.table.pause(not session.table.paused)


def _new(session: Session, game: str = "game") -> None:
    house, table = session.house, session.table
    if isinstance(table, RemoteTable) and game.lower() == "game":
        raise OptionError(_("Type rematch to play your friend again, or new and a game to play here"))
    if game.lower() == "game" or (find_game(game).id == table.game.id and not table.sitting.afar):
        session.move_to(house.rematch(table, swap_sides=False))
    else:
        session.move_to(house.start(find_game(game)))


def _rematch(session: Session) -> None:
    if isinstance(session.table, RemoteTable):
        session.table.offer("rematch")
    else:
        session.move_to(session.house.rematch(session.table))


def _save(session: Session, name: str) -> None:
    session.table.require_whole_record()
    path = saves.with_suffix(_path(name))
    for loss in session.house.save(session.table.record(), path):
        session.terminal.say(loss)
    session.terminal.say(_("Saved as {path}").format(path=files.shown(path)))


def _open(session: Session, name: str) -> None:
    path = saves.located(_path(name))
    first, everything = matches.first_and_all(matches.entries(path))
    table = session.house.welcome(first.replay(), path)
    if everything:
        session.terminal.say(_("The file has several games, and this is the first."))
    session.move_to(table)


def _path(typed: str) -> str:
    """A file's name as a shell would have read it: a dragged file comes in quotes."""
    quoted = len(typed) > 1 and typed[0] == typed[-1] and typed[0] in "'\""
    return os.path.expanduser(typed[1:-1] if quoted else typed)  # noqa: PTH111  (Path's fails on ~nobody)


def _draw(session: Session) -> None:
    table, terminal = session.table, session.terminal
    table.stop_looking()
    if len(table.game.seats) == 1:
        table.agree_draw()  # which tells why not
    elif len(table.sitting.humans) < 2:
        table.offer_draw()
    else:
        side = table.game.seats[table.require_human()]
        terminal.say(_("{side} offers a draw. Type yes to agree, or no.").format(side=side))
        answer = terminal.read() or "no"
        if answer.lower() in (*YES, "draw"):
            table.agree_draw()
            return
        terminal.say(_("The game goes on"))
        if answer.lower() not in NO:
            terminal.unread(answer)


def _rules(session: Session) -> None:
    game = session.table.game
    paragraphs = [paragraph for paragraph in game.help.rules if isinstance(paragraph, str)]
    for paragraph in paragraphs or [game.summary]:
        session.terminal.say("")
        session.terminal.say_wrapped(paragraph.split())


def _help(session: Session) -> None:
    table = session.table
    if (seat := table.human_to_move) is not None:
        example = next(iter(table.game.moves(table.match.state, seat)))
        session.terminal.say(_("Type a move, such as {move}, or a command:").format(move=example))
    for command in COMMANDS:
        session.terminal.say(f"  {command.names.split()[0] + ' ' + command.argument:12}{command.help}")


def _quit(session: Session) -> None:
    session.leaving = True


COMMANDS = (
    Command("moves", _("List the legal moves"), _moves),
    Command("hint", _("Ask the computer for a good move"), lambda session: session.table.ask_for_hint()),
    Command("undo", _("Take back your last move"), lambda session: session.table.undo()),
    Command("redo", _("Play it again"), lambda session: session.table.redo()),
    Command("history list", _("List the moves so far"), _history),
    Command("go", _("Look at the game after N moves"), _go, "N"),
    Command("pause", _("Stop or restart the clocks"), _pause),
    Command("continue resume", _("End a pause, or let the computer play on from here"), _continue),
    Command("board", _("Show the board again"), lambda session: session.display.show()),
    Command(
        "position",
        _("Show the position as one line"),
        lambda session: session.terminal.say(position_on_show(session.table)),
    ),
    Command("draw", _("Offer a draw"), _draw),
    Command("resign", _("Give up"), lambda session: session.table.resign()),
    Command("new", _("Start again; this game stays in the library"), _new, "[GAME]"),
    Command("rematch", _("Start again with the sides swapped"), _rematch),
    Command("save", _("Write the game to a file"), _save, "FILE"),
    Command("open load", _("Play the game in a file"), _open, "FILE"),
    Command("rules", _("Explain the game"), _rules),
    Command("help ?", _("Show this list"), _help),
    Command("quit exit", _("Leave; the game will be there next time"), _quit),
)
