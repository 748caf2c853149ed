"""A server's address and an invitation link, as people paste them."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from parlour.core.errors import OptionError, quote
from parlour.core.language import _
from parlour.net.protocol import TABLE_ID

USUAL_PORT = 8765

_SCHEMES = {"http": "http", "https": "https", "ws": "http", "wss": "https"}
#: What mail and chat put around a link.
_WRAPPING = " \t\r\n\u00a0\u200b\ufeff<>()\"'“”‘’.,;!"  # noqa: RUF001


class Link(NamedTuple):
    server: str
    table: str

    def __str__(self) -> str:
        return f"{self.server}/t/{self.table}"


def address_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def read_server(text: str) -> str:
    """
    >>> read_server(" Localhost:8765/ "), read_server("wss://example.org/games/")
    ('http://localhost:8765', 'https://example.org/games')
    """
    if not (address := _tidied(text)):
        message = _("{text} is not a server's address, such as {example}")
        raise OptionError(message.format(text=quote(text), example=address_of("localhost", USUAL_PORT)))
    return address


def read_link(text: str) -> Link:
    """
    >>> read_link("<https://example.org/t/ABCDEFGH2345?from=chat>.")
    Link(server='https://example.org', table='abcdefgh2345')
    """
    if not (found := re.fullmatch(rf"(.+)/t/({TABLE_ID})", _tidied(text), re.IGNORECASE | re.ASCII)):
        message = _("{text} is not an invitation link, which ends in /t/ and twelve letters or digits")
        raise OptionError(message.format(text=quote(text)))
    return Link(found[1], found[2].lower())


def _tidied(text: str) -> str:
    """Empty if it is no address."""
    text = text.strip(_WRAPPING)
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        usable = parts.scheme in _SCHEMES and parts.hostname and parts.port != 0 and not parts.username
    except ValueError:
        return ""
    if not usable or " " in text or not text.isprintable():
        return ""
    return f"{_SCHEMES[parts.scheme]}://{parts.netloc.lower()}{parts.path.rstrip('/')}"
