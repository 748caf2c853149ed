"""Listens over AT-SPI as a screen reader does, and obeys commands. It needs a Python that has pyatspi.

Each command is a line of JSON, and so is each answer and each thing that it hears.
"""

import json
import sys
from contextlib import suppress

import pyatspi
from gi.repository import GLib

#: Orca 43 listens for none of the first kind, and later versions do.
ANNOUNCEMENTS, DESCRIPTIONS = "object:announcement", "object:property-change:accessible-description"
FOCUS = "object:state-changed:focused"
OTHERS = "object:children-changed", "object:property-change:accessible-name", "window:activate"


def tell(kind, what):
    print(json.dumps([kind, what]), flush=True)


def within(node):
    yield node
    for child in node:
        if child and child.getState().contains(pyatspi.STATE_SHOWING):
            yield from within(child)


def shown():
    windows = (window for application in pyatspi.Registry.getDesktop(0) for window in application)
    return [node for window in windows for node in within(window)]


def labels_of(node):
    relations = (
        each for each in node.getRelationSet() if each.getRelationType() == pyatspi.RELATION_LABELLED_BY
    )
    return [each.getTarget(0).name for each in relations]


def hear(event):
    with suppress(GLib.Error):  # what it tells of may have gone
        source = event.source
        if str(event.type) in (ANNOUNCEMENTS, DESCRIPTIONS):
            tell("said", event.any_data)
        elif event.type == FOCUS and event.detail1:
            tell("focus", source.name)
        # A screen reader asks about what it hears of, and about its neighbours.
        for node in [source, *list(source.parent or ())[:3]]:
            if node:
                node.clearCache()
                node.getRoleName(), node.getState(), node.name


def obey(command, argument):
    pyatspi.Registry.getDesktop(0).clearCache()
    if command == "press":
        actions = next(node for node in shown() if node.name == argument).queryAction()
        return actions.doAction([*map(actions.getName, range(actions.nActions))].index("Press"))
    return [[node.name, *labels_of(node)] for node in shown() if node.getRoleName() == argument]


def read_command(*_source):
    if not (line := sys.stdin.readline()):
        pyatspi.Registry.stop()
        return False
    try:
        tell("answer", obey(*json.loads(line)))
    except (GLib.Error, StopIteration, ValueError) as error:
        tell("failure", repr(error))
    return True


if __name__ == "__main__":
    speech = ANNOUNCEMENTS if sys.argv[1] == "announcements" else DESCRIPTIONS
    pyatspi.Registry.registerEventListener(hear, speech, FOCUS, *OTHERS)
    GLib.io_add_watch(sys.stdin, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, read_command)
    tell("answer", "ready")
    pyatspi.Registry.start()
