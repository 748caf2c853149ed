"""Puts Parlour in a freedesktop.org desktop's menu, and has it open `.parlour` files."""

import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from parlour.core import files
from parlour.core.errors import FileError, ParlourError
from parlour.core.language import _
from parlour.formats import saves

_MEDIA_TYPE = "application/x-parlour"
_ICON = Path(__file__).parent / "art/parlour.svg"

_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Parlour
Comment={comment}
Exec={command} %f
Icon=parlour
Terminal=false
Categories=Game;BoardGame;
MimeType={media_type};
StartupWMClass=Parlour
"""

_FILE_TYPE = """\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{media_type}">
    <comment>Parlour game</comment>
    <sub-class-of type="application/json"/>
    <icon name="parlour"/>
    <glob pattern="*{suffix}"/>
  </mime-type>
</mime-info>
"""


def install() -> list[Path]:
    """Write the entry, the file type and the icon for this user, and return their paths."""
    if sys.platform in ("win32", "darwin"):
        raise ParlourError(_("Desktop entries are for Linux and other freedesktop.org systems"))
    share = platformdirs.user_data_path()
    command = f"{_quoted(sys.executable)} -m parlour.desktop"
    entry = _ENTRY.format(comment=_("Classic parlour games"), command=command, media_type=_MEDIA_TYPE)
    file_type = _FILE_TYPE.format(media_type=_MEDIA_TYPE, suffix=saves.SUFFIX)
    contents = {
        share / "applications/parlour.desktop": entry.encode(errors="surrogateescape"),
        share / "mime/packages/parlour.xml": file_type.encode(),
        share / "icons/hicolor/scalable/apps/parlour.svg": _ICON.read_bytes(),
    }
    for path, content in contents.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            files.write_atomically(path, content, files.MEGABYTE)
        except (OSError, FileError) as error:
            message = _("Cannot save {path}: {cause}")
            raise FileError(message.format(path=files.shown(path), cause=files.cause_of(error))) from error
    for tool, folder in ("update-mime-database", "mime"), ("update-desktop-database", "applications"):
        if shutil.which(tool):
            subprocess.run([tool, share / folder], capture_output=True, check=False)
    return list(contents)


def _quoted(argument: str) -> str:
    """An entry's values are unescaped once as strings, and then again as command lines."""
    quoted = "".join("\\" + letter if letter in '"`$\\' else letter for letter in argument)
    return '"' + quoted.replace("\\", "\\\\").replace("%", "%%") + '"'
