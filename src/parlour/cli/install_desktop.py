"""`parlour install-desktop`."""

from parlour.core import files
from parlour.core.language import _


def install_desktop() -> None:
    from parlour.desktop.integration import install  # only this command needs it

    for path in install():
        print(_("Wrote {path}").format(path=files.printable(str(path))))
