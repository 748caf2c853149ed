"""`parlour serve`."""

from typing import Annotated

import typer

from parlour.core.errors import OptionError
from parlour.core.language import _
from parlour.core.options import Number
from parlour.net.links import USUAL_PORT

_PORT = Number(_("Port"), USUAL_PORT, 0, 65535).named("--port")


def serve(
    host: Annotated[
        str, typer.Option("--host", metavar="H", help=_("Where to listen; 0.0.0.0 lets other machines in."))
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option("--port", metavar="P", help=_("0 picks a free one."))] = USUAL_PORT,
) -> None:
    from parlour.net.server import standing

    if not (host := host.strip().strip("[]")):  # which would quietly mean every address
        raise OptionError(_("--host needs an address, such as 127.0.0.1"))
    standing.run(host, _PORT.read(port))
