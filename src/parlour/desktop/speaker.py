"""The one player of sounds. Without an audio device it is silent."""

import ctypes
from array import array
from collections import deque
from collections.abc import Generator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from parlour.core.operations import Cue
from parlour.themes.sounds import RATE, samples

_BUFFER_MILLISECONDS = 25
#: An open device costs processor time even when it plays nothing.
_IDLE_SECONDS = 3.0
#: One only pretends to play, and JACK complains aloud when it has no server.
_UNUSED_BACKENDS = "NULL", "CUSTOM", "JACK"


class Mixer:
    """Sounds may be added from one thread while another takes the result."""

    def __init__(self) -> None:
        self._playing: deque[tuple[memoryview[float], float]] = deque()

    def add(self, sound: "array[float]", volume: float) -> None:
        self._playing.append((memoryview(sound), volume * volume))  # the ear hears loudness about like this

    def take(self, count: int) -> "array[float]":
        mixed = array("f", [0.0]) * count
        for _each in range(len(self._playing)):
            sound, gain = self._playing.popleft()
            for index, sample in enumerate(sound[:count]):
                mixed[index] += sample * gain
            if len(sound) > count:
                self._playing.append((sound[count:], gain))
        return mixed

    def stream(self) -> Generator["array[float] | bytes", int, None]:
        count = yield b""
        while True:
            count = yield self.take(count)


class Speaker:
    """Opening a device can take long, so all of it happens on a thread of its own."""

    def __init__(self) -> None:
        self._wanted: SimpleQueue[tuple[Cue, float] | None] = SimpleQueue()
        self._thread: Thread | None = None

    def play(self, cue: Cue, volume: float) -> None:
        if not self._thread:
            self._thread = Thread(target=self._serve, daemon=True)
            self._thread.start()
        if self._thread.is_alive():
            self._wanted.put((cue, volume))

    def close(self) -> None:
        if self._thread:
            self._wanted.put(None)
            self._thread.join(1)

    def _serve(self) -> None:
        with suppress(ImportError):
            import miniaudio  # type: ignore[import-untyped]

            with suppress(miniaudio.MiniaudioError), _open(miniaudio) as device:
                while first := self._wanted.get():
                    if not self._play_until_idle(device, first):
                        break

    def _play_until_idle(self, device: Any, wanted: tuple[Cue, float] | None) -> bool:
        """False once the speaker is closed."""
        mixer = Mixer()
        stream = mixer.stream()
        next(stream)
        device.start(stream)
        try:
            while wanted:
                mixer.add(samples(wanted[0]), wanted[1])
                wanted = self._wanted.get(timeout=_IDLE_SECONDS)
        except Empty:
            return True
        finally:
            device.stop()
        return False


def _open(miniaudio: Any) -> Any:
    _hush_alsa()
    form = miniaudio.SampleFormat.FLOAT32, 1, RATE, _BUFFER_MILLISECONDS
    backends = [backend for backend in miniaudio.Backend if backend.name not in _UNUSED_BACKENDS]
    return miniaudio.PlaybackDevice(*form, backends=backends, app_name="Parlour")


def _hush_alsa() -> None:
    """Without a sound card, ALSA fills the terminal with complaints. This holds for one thread."""
    with suppress(OSError, AttributeError):
        # `getpid` stands in for a handler that does nothing: it ignores its arguments and is always there.
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_local(ctypes.CDLL(None).getpid)
