"""How the window grows with the screen, and how it sounds."""

import io
import wave

import pytest

from tutor.ui.widgets import sounds, theme


@pytest.mark.parametrize(
    ("screen", "scale"),
    [
        ((800, 600, 96), 1),
        ((1024, 768, 96), 1),
        ((1366, 768, 96), 1),
        ((1280, 1024, 96), 1.25),
        ((1366, 768, 120), 1),
        ((1366, 768, 144), 1),
        ((1600, 900, 120), 1.25),
        ((1600, 900, 144), 1.125),
        ((1920, 1080, 168), 1.375),
        ((1920, 1080, 96), 1.375),
        ((1920, 1080, 144), 1.5),
        ((2560, 1440, 96), 1.5),
        ((3840, 2160, 192), 2.75),
    ],
)
def test_everything_grows_with_the_screen(screen, scale):
    assert theme.scale_for(*screen) == scale


@pytest.mark.parametrize("name", ["stone", "success", "win"])
def test_a_sound_is_short_and_fades_away(name):
    with wave.open(io.BytesIO(sounds.as_wav(name))) as file:
        samples = memoryview(file.readframes(file.getnframes())).cast("h")
        assert len(samples) / file.getframerate() < 1.5
    assert 5000 < max(map(abs, samples)) < 16000
    assert max(map(abs, samples[-20:])) < 100
