"""`parlour join`."""

from typing import Annotated

import typer

from parlour.cli import fronts
from parlour.cli.arguments import InText, Name
from parlour.core.language import _
from parlour.net import links, protocol
from parlour.session.factory import SessionFactory
from parlour.session.session import Session
from parlour.storage import settings


def join(
    link: Annotated[str, typer.Argument(metavar="LINK", help=_("The invitation link."))],
    name: Name = None,
    watch: Annotated[bool, typer.Option("--watch", help=_("Leave the seat free, and only watch."))] = False,
    text: InText = False,
) -> int:
    invitation, given = links.read_link(link), protocol.read_name(name or "")

    def arrive(factory: SessionFactory) -> Session:
        from parlour.net.client import arrival
        from parlour.net.client.session import NetworkSession

        visit = arrival.join(invitation, given or factory.preferences.get(settings.NAME), watch=watch)
        return NetworkSession(factory, visit)

    return fronts.show(arrive, text)
