"""A network table in words, the same in the window, the terminal and the browser."""

from parlour.core.language import _
from parlour.net.protocol import Standing, State


def name_of(state: State, seat: int) -> str:
    player = state.players[seat]
    return player.name if player else _("Free seat")


def holdup(state: State, seat: int | None) -> str:
    """Why the game does not go on, where that is not just somebody's thinking; else ""."""
    if (offer := state.offer) and offer.seat == seat:
        sentence = {
            "takeback": _("You have asked {name} to take back {move}, returning to {place}"),
            "draw": _("You have offered {name} a draw"),
            "rematch": _("You have offered {name} a rematch"),
        }[offer.what]
        return _filled(sentence, state, offer, 1 - offer.seat)
    if state.outcome or seat in state.to_move:
        return ""
    if None in state.players:
        return _("Waiting for a second player") if seat is None else _("Waiting for your friend to join")
    for mover in state.to_move:
        if (player := state.players[mover]) and not player.present:
            return _("{name} is away. The game is kept.").format(name=player.name)
    return ""


def question(state: State, seat: int | None) -> str:
    """The offer that `seat` has to answer, or ""."""
    if not (offer := state.offer) or seat is None or offer.seat == seat:
        return ""
    sentence = {
        "takeback": _("{name} asks to take back {move}, returning to {place}"),
        "draw": _("{name} offers a draw"),
        "rematch": _("{name} would like a rematch"),
    }[offer.what]
    return _filled(sentence, state, offer, offer.seat)


def remark(before: State, state: State, seat: int | None) -> str:
    """What has changed that the board does not show, or ""."""
    if offer := before.offer:
        if offer.what == "takeback" and state.number != before.number and not state.turns:
            return _filled(_("The game has returned to {place}"), state, offer, offer.seat)
        if offer.seat == seat and not state.offer and state.number == before.number:
            return _("{name} says no").format(name=name_of(state, 1 - offer.seat))
    for earlier, player in zip(before.players, state.players, strict=True):
        if player and not earlier:
            return _("{name} has joined").format(name=player.name)
    return ""


def _filled(sentence: str, state: State, offer: Standing, named: int) -> str:
    place = _("move {number}").format(number=offer.moves) if offer.moves else _("the start")
    return sentence.format(name=name_of(state, named), move=offer.undone or _("a choice"), place=place)
