"""Memory over a long jumble of actions in the real window: python -m benchmarks.monkey [ACTIONS [SEED]]."""

import faulthandler
import os
import sys
import tempfile
from itertools import cycle
from statistics import mean

import psutil
from tests.monkey import Monkey

import parlour
from parlour.desktop.application import Application
from parlour.desktop.context import AppContext
from parlour.desktop.window import Window

ROUND, REPORT, HUNG_SECONDS = 125, 5000, 120


def main() -> None:
    actions, seed = (*map(int, sys.argv[1:]), *(50_000, 0)[len(sys.argv) - 1 :])
    os.environ.update(
        QT_QPA_PLATFORM="offscreen", QT_LOGGING_RULES="default.warning=false", PARLOUR_LISTEN="127.0.0.1"
    )
    with tempfile.TemporaryDirectory() as os.environ["PARLOUR_HOME"]:
        application, context = Application(), AppContext()
        context.pace, context.speaker.play = 0, lambda _cue, _volume: None
        window = Window(context)
        window.show()
        monkey, sizes = Monkey(window, seed), []
        try:
            for done, game in zip(range(ROUND, actions + 1, ROUND), cycle(parlour.catalogue())):
                faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)
                monkey.play(game, ROUND)
                sizes.append(psutil.Process().memory_info().rss / 1e6)
                if done % REPORT == 0 or done == actions:
                    spread = f"from {min(sizes):.0f} to {max(sizes):.0f}"
                    print(f"{done:6} actions  {mean(sizes):4.0f} MB, {spread}", flush=True)
                    sizes.clear()
        finally:
            window.show_home()
            context.close()
        application.shutdown()


if __name__ == "__main__":
    main()
