"""Reading a picture from a theme's or a game's folder."""

from pathlib import Path
from xml.parsers import expat

from parlour.core import files
from parlour.core.errors import FileError
from parlour.core.language import _


def read_svg(path: Path) -> str:
    """Raises `FileError`, naming the file and the cause."""
    tags: list[str] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, _attributes: tags.append(tag)
    try:
        text = files.read_text(path, files.MEGABYTE).strip()
        if text.startswith("<?xml"):  # the text is decoded, so a declaration of its encoding would mislead
            text = text.partition("?>")[2].lstrip()
        parser.Parse(text, True)
        if tags[0] != "svg":
            raise FileError(_("It is not an SVG picture"))
    except (FileError, expat.ExpatError) as error:
        message = _("Cannot load the picture {path}: {cause}")
        raise FileError(message.format(path=files.shown(path), cause=error)) from error
    return text
