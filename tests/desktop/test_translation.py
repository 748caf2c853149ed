"""In a made-up language that puts each message in brackets, a word outside them was never translated."""

import json
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.mofile import write_mo

HERE = Path(__file__).parent
#: The program's name, what is printed on the watch, and moves, which are the same in every language.
UNTRANSLATED = {"Parlour", "LAP", "LIGHT", "MODE", "ALARM", "higher", "lower", "rock", "paper", "scissors"}
#: The names of the openings that the tour reaches. They are proper names, from the games' data.
UNTRANSLATED |= {"Diagonal", "Opening", "Edinburgh"}


@pytest.fixture(scope="module")
def locales(tmp_path_factory):
    catalogue = runpy.run_path(HERE.parents[1] / "tools" / "messages.py")["template"]()
    catalogue.locale = "eo"
    for message in list(catalogue)[1:]:
        message.string = (
            tuple(f"⟦{form}⟧" for form in message.id) if message.pluralizable else f"⟦{message.id}⟧"
        )
    folder = tmp_path_factory.mktemp("locales")
    (folder / "eo" / "LC_MESSAGES").mkdir(parents=True)
    with (folder / "eo" / "LC_MESSAGES" / "parlour.mo").open("wb") as file:
        write_mo(file, catalogue)
    return {"LANGUAGE": "eo", "PARLOUR_LOCALES": str(folder)}


def words_outside_brackets(text):
    while (shorter := re.sub("⟦[^⟦⟧]*⟧", " ", text)) != text:
        text = shorter
    return set(re.findall("[A-Za-z]{3,}", text)) - UNTRANSLATED


def test_the_check_sees_a_forgotten_word():
    assert words_outside_brackets("⟦⟦Dark⟧ wins⟧ again on d4") == {"again"}


def test_every_screen_and_dialog_is_translated(locales):
    texts = json.loads(subprocess.check_output([sys.executable, HERE / "tour.py"], env=os.environ | locales))
    assert sum("⟦" in text for text in texts) > 300
    assert set().union(*map(words_outside_brackets, texts)) == set()


def test_text_mode_and_errors_are_translated(locales, shell):
    shell.environment |= locales
    assert words_outside_brackets(shell.play("reversi", "--seats", "human,human", typed="f5\n")) == set()
    assert words_outside_brackets(shell.run("play", "chess").stderr) == {"parlour"}
