"""What the desktop entry runs: the window, with the file that was clicked if there is one."""

import sys

from parlour.desktop.app import run

sys.exit(run(path=next(iter(sys.argv[1:]), None)))
