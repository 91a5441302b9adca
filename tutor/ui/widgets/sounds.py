"""Three short sounds, computed from sine waves and played by the system's own player."""

import io
import math
import shutil
import struct
import subprocess
import sys
import tempfile
import threading
import wave
from contextlib import suppress
from functools import cache
from typing import Literal, NamedTuple

Sound = Literal["stone", "success", "win"]

RATE = 16_000
VOLUME = 0.3
ATTACK_SECONDS = 0.002  # a tone that starts at full strength crackles
FADES = 6  # a tone is cut off once it has faded by e this many times
PLAYERS = ("afplay", "paplay", "aplay")
LONGEST_SECONDS = 5


class _Tone(NamedTuple):
    start: float
    hertz: float
    fade_seconds: float
    strength: float = 1.0


_SCORES: dict[Sound, tuple[_Tone, ...]] = {
    # Wood rings briefly, at pitches that are not in tune with each other.
    "stone": (_Tone(0, 430, 0.014), _Tone(0, 1170, 0.008, 0.7), _Tone(0, 2650, 0.004, 0.5)),
    "success": (_Tone(0, 659, 0.06), _Tone(0.09, 988, 0.09)),
    "win": (
        *(_Tone(0.11 * beat, hertz, 0.07) for beat, hertz in enumerate((523, 659, 784))),
        *(_Tone(0.36, hertz, 0.16, 0.6) for hertz in (659, 784, 1047)),
    ),
}

muted = False


def play(sound: Sound) -> None:
    """Returns at once. A computer that has no speaker or no player stays silent."""
    if not muted:
        threading.Thread(target=_send, args=(sound,), daemon=True).start()


@cache
def as_wav(sound: Sound) -> bytes:
    tones = _SCORES[sound]
    samples = [0.0] * (round(max(it.start + FADES * it.fade_seconds for it in tones) * RATE) + 1)
    for tone in tones:
        for index in range(int(FADES * tone.fade_seconds * RATE)):
            time = index / RATE
            level = min(1, time / ATTACK_SECONDS) * math.exp(-time / tone.fade_seconds)
            swing = tone.strength * level * math.sin(math.tau * tone.hertz * time)
            samples[int(tone.start * RATE) + index] += swing
    gain = VOLUME * 32767 / max(map(abs, samples))
    with wave.open(data := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, RATE, len(samples), "NONE", ""))
        file.writeframes(struct.pack(f"={len(samples)}h", *(int(it * gain) for it in samples)))
    return data.getvalue()


def _send(sound: Sound) -> None:
    with suppress(OSError, RuntimeError, subprocess.SubprocessError):
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(as_wav(sound), winsound.SND_MEMORY | winsound.SND_NODEFAULT)
        elif player := next(filter(None, map(shutil.which, PLAYERS)), None):
            with tempfile.NamedTemporaryFile(suffix=".wav", buffering=0) as file:
                file.write(as_wav(sound))
                subprocess.run([player, file.name], capture_output=True, timeout=LONGEST_SECONDS)
