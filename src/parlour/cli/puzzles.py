"""`parlour puzzles`."""

from msgspec.structs import asdict

from parlour.cli.arguments import AsJson, GameName, Options, PresetName, print_json, read_options
from parlour.core.errors import OptionError
from parlour.core.game import Game
from parlour.core.language import _
from parlour.core.registry import catalogue, find_game
from parlour.learning.puzzles import puzzles_of, variants_with_puzzles
from parlour.text.terminal import in_columns


def puzzles(
    name: GameName, option: Options = None, preset: PresetName = None, as_json: AsJson = False
) -> None:
    game = find_game(name)
    options = read_options(game, option)
    if preset is None and not options:
        variants = list(variants_with_puzzles(game).values())
    else:
        variants = [game.with_options(preset, **options)]
    found = [puzzle for variant in variants for puzzle in puzzles_of(variant)]
    if not found:
        raise _none_for(game)
    if as_json:
        print_json([asdict(puzzle) for puzzle in found])
        return
    rows = [(str(each.rating), each.sentence, each.position, " ".join(each.solution)) for each in found]
    print(*in_columns([(_("Rating"), _("Goal"), _("Position"), _("Solution")), *rows]), sep="\n")


def _none_for(game: Game) -> OptionError:
    if known := list(variants_with_puzzles(game)):
        message = _("{game} has no puzzles with these options; the presets with puzzles are: {known}")
    else:
        known = [each.id for each in catalogue().values() if variants_with_puzzles(each)]
        message = _("{game} has no puzzles; the games with puzzles are: {known}")
    return OptionError(message.format(game=game.name, known=", ".join(known)))
