"""Plain data about the installed Parlour. The recorder stores the release's, and the tests compare."""

import inspect
import json
import re
from pathlib import Path

import parlour
import parlour.testing

RECORDED = Path(__file__).parent / "b6bd055"


def recorded(name):
    return json.loads((RECORDED / name).read_text(encoding="utf-8"))


def load(path):
    """A recorded file, whose name begins with its game."""
    return parlour.load(path, next(id for id in parlour.catalogue() if path.name.startswith(id)))


def standing(match):
    """Where a match stands, and where it ends once all is redone. This moves its cursor."""
    described = {
        "game": match.game.id,
        "moves": match.moves,
        "position": match.position,
        "to_move": list(match.to_move),
        "scores": dict(match.scores),
        "outcome": match.outcome and [match.outcome.winner, match.outcome.reason],
        "players": list(match.players),
        "comments": {str(number): text for number, text in match.comments.items()},
    }
    while match.can_redo:
        match.redo()
    return described | {"last_position": match.position}


def flags(help_text):
    names = re.findall(r"^  (-[\w-]+(?:(?:, | / )-[\w-]+)*)", help_text, re.MULTILINE)
    return sorted(flag for name in names for flag in re.findall(r"-[\w-]+", name))


def parameters(function):
    """Each as "name kind", with "=default" if it has one. None if there is no signature."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        f"{each.name} {each.kind.name}" + ("" if each.default is each.empty else f"={_shown(each.default)}")
        for each in found
    ]


def _shown(default):
    return repr(default) if isinstance(default, int | float | str | tuple | None) else "..."


def public_names():
    """The parameters of each public name, and of each member as "Class.member"."""
    match = parlour.new("reversi")
    samples = match, match.view(0), match.game.grid, parlour.Computer(), parlour.IllegalMoveError("")
    names = {"testing.check": parameters(parlour.testing.check)}
    for name in parlour.__all__:
        names[name] = parameters(value := getattr(parlour, name))
        if inspect.isclass(value):
            attributes = [member for sample in samples if type(sample) is value for member in dir(sample)]
            for member in {*dir(value), *attributes} - set(dir(Exception)):
                if not member.startswith("_"):
                    method = getattr(value, member, None)
                    is_ours = inspect.isfunction(method) or inspect.ismethod(method)
                    names[f"{name}.{member}"] = parameters(method) if is_ours else None
    return dict(sorted(names.items()))


def classes():
    """For each public class, its public bases and the methods that a subclass must write."""
    public = {name: value for name in parlour.__all__ if inspect.isclass(value := getattr(parlour, name))}
    return {
        name: {
            "bases": [other for other, base in public.items() if other != name and issubclass(value, base)],
            "abstract": sorted(getattr(value, "__abstractmethods__", ())),
        }
        for name, value in public.items()
    }
