import subprocess
import sys
from array import array
from typing import get_args

import miniaudio
import pytest

from parlour.core.operations import Cue
from parlour.desktop import speaker
from parlour.themes.sounds import RATE, samples


@pytest.mark.parametrize("cue", get_args(Cue))
def test_every_cue_is_short_and_audible_and_neither_clips_nor_clicks(cue):
    sound = samples(cue)
    assert len(sound) < 2 * RATE
    assert 0.05 < max(map(abs, sound)) < 0.9
    assert max(abs(sound[0]), abs(sound[-2])) < 0.005


def test_sounds_that_overlap_are_added():
    mixer = speaker.Mixer()
    mixer.add(array("f", [0.5, 0.5, 0.5]), 1)
    mixer.add(array("f", [1]), 0.5)
    assert [list(mixer.take(2)) for _buffer in range(3)] == [[0.75, 0.5], [0.5, 0], [0, 0]]


def test_a_cue_reaches_the_device(qtbot, monkeypatch):
    taken, take = [], speaker.Mixer.take
    monkeypatch.setattr(speaker, "_UNUSED_BACKENDS", set(miniaudio.Backend.__members__) - {"NULL"})
    monkeypatch.setattr(speaker.Mixer, "take", lambda *how: taken.append(take(*how)) or taken[-1])
    player = speaker.Speaker()
    player.play("place", 1)
    qtbot.waitUntil(lambda: any(max(buffer) == max(samples("place")) for buffer in taken), timeout=20_000)
    player.close()


def test_without_a_device_there_is_silence_and_no_complaint():
    script = "from parlour.desktop.speaker import Speaker; s = Speaker(); s.play('win', 0); s.close()"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert done.stderr == b""
