"""Synthesises the demos' sounds."""

from pathlib import Path

import numpy as np
import soundfile

DEMOS = Path(__file__).resolve().parent.parent / "scenes"
RATE = 22_050
RANDOM = np.random.default_rng(11)


def time(seconds):
    return np.arange(round(seconds * RATE)) / RATE


def tone(hertz, seconds):
    return np.sin(2 * np.pi * hertz * time(seconds))


def struck(hertz, seconds, partials=((1, 1), (2.76, 0.4), (5.4, 0.15))):
    """A bell or a tine. Higher partials die sooner."""
    t = time(seconds)
    ring = sum(
        level * tone(hertz * ratio, seconds) * np.exp(-t * 5 * ratio**0.7 / seconds)
        for ratio, level in partials
    )
    return ring * np.minimum(t / 0.003, 1) * np.minimum((seconds - t) / 0.02, 1)


def hiss(seconds, low, high):
    """Band-limited noise. It is made in the frequency domain, so it loops without a seam."""
    count = len(time(seconds))
    hertz = np.fft.rfftfreq(count, 1 / RATE)
    wave = np.fft.irfft(
        np.fft.rfft(RANDOM.normal(size=count)) * hertz / (hertz + low) / (1 + (hertz / high) ** 2), count
    )
    return wave / wave.std()


def mix(seconds, *sounds):
    """Each is (its start, its samples). What runs past the end wraps round, so that loops join up."""
    track = np.zeros(len(time(seconds)))
    for start, samples in sounds:
        np.add.at(track, (round(start * RATE) + np.arange(len(samples))) % len(track), samples)
    return track


def swell(wave):
    return wave * np.sin(np.linspace(0, np.pi, len(wave))) ** 0.7


def thud(seconds=0.5):
    return (tone(62, seconds) + 0.6 * hiss(seconds, 40, 300)) * np.exp(-time(seconds) * 7 / seconds)


def rain():
    drops = [
        (RANDOM.uniform(0, 9), struck(RANDOM.uniform(900, 1900), 0.04) * RANDOM.uniform(0, 1.4))
        for _ in range(150)
    ]
    return mix(9, (0, hiss(9, 300, 1800) * (1 + 0.2 * tone(1 / 9, 9))), *drops)


def creak():
    pulses = np.sin(2 * np.pi * np.cumsum(150 + 90 * time(0.9) + 12 * hiss(0.9, 1, 9)) / RATE) ** 15
    return mix(1.1, (0, hiss(0.03, 900, 4000) * 0.5), (0.12, swell(pulses - pulses.mean())))


def waltz():
    """A music box, in A minor. Notes are semitones from A, and each bar has three beats."""
    bars = [
        (7, 3, 0),
        (2, 3, 5),
        (3, 0, -2),
        (-1, None, None),
        (7, 3, 0),
        (8, 7, 5),
        (3, 2, -1),
        (0, None, None),
    ]
    roots = [-24, -19, -21, -17, -24, -19, -17, -24]
    beat, tine = 0.8, ((1, 1), (3, 0.12), (6.3, 0.05))
    notes = [
        (bar * 3 + n, pitch, 1)
        for bar, line in enumerate(bars)
        for n, pitch in enumerate(line)
        if pitch is not None
    ]
    notes += [
        (bar * 3 + n, root + rise, 0.5) for bar, root in enumerate(roots) for n, rise in enumerate((0, 7, 12))
    ]
    played = [(at * beat, level * struck(660 * 2 ** (pitch / 12), 2.6, tine)) for at, pitch, level in notes]
    dry = mix(len(bars) * 3 * beat, *played)
    return dry + 0.3 * np.roll(dry, round(0.23 * RATE)) + 0.15 * np.roll(dry, round(0.41 * RATE))


HOTEL = {
    "rain": (0.3, rain()),
    "hum": (0.3, tone(50, 4) + 0.5 * tone(100, 4) + 0.2 * tone(150.25, 4) + 0.35 * hiss(4, 30, 160)),
    "bell": (0.6, struck(1480, 1.8)),
    "chime": (0.5, mix(2.2, (0, struck(880, 1.6)), (0.35, struck(698, 1.8)))),
    "phone": (
        0.5,
        mix(3, *((at + n / 22, struck(1000 + 280 * (n % 2), 0.3)) for at in (0, 0.65) for n in range(9))),
    ),
    "click": (0.5, struck(420, 0.09) + hiss(0.09, 900, 4000) * np.exp(-time(0.09) * 110)),
    "beep": (0.25, swell(tone(990, 0.09))),
    "creak": (0.4, creak()),
    "thud": (0.8, thud()),
    "steps": (0.5, mix(1.8, *((n * 0.55, thud(0.25)) for n in range(3)))),
    "lift": (0.5, swell(tone(70, 4) * (1 + 0.3 * tone(6, 4)) + 0.6 * hiss(4, 50, 350))),
    "paper": (0.3, swell(hiss(0.45, 1500, 6000) * np.abs(hiss(0.45, 4, 25)))),
    "waltz": (0.5, waltz()),
}


def shanty(beat):
    """A slow air in D minor, over a drone. Notes are semitones from D, each with its length in beats."""
    air = [(0, 2), (3, 1), (5, 1), (7, 3), (5, 1), (3, 2), (2, 1), (-2, 1), (0, 4)]
    air += [(7, 2), (10, 1), (7, 1), (5, 3), (3, 1), (2, 2), (3, 1), (-2, 1), (0, 4)]
    starts, felt = np.cumsum([0, *(beats for _, beats in air)]) * beat, ((1, 1), (2, 0.35), (3, 0.1))
    notes = [
        (at, struck(294 * 2 ** (pitch / 12), 3.5, felt)) for at, (pitch, _) in zip(starts, air, strict=False)
    ]
    drone = [(at, 0.5 * struck(hertz, 6, felt)) for at in starts[:-1:4] for hertz in (73.5, 110)]
    dry = mix(starts[-1], *notes, *drone)
    return dry + 0.3 * np.roll(dry, round(0.31 * RATE))


def gramophone():
    crackle = [(RANDOM.uniform(0, 18), hiss(0.004, 900, 5000) * RANDOM.uniform(0, 0.5)) for _ in range(500)]
    air = shanty(0.56)
    return mix(18, (0, air[: len(time(17.9))]), (0, 0.05 * hiss(18, 800, 4000)), *crackle)


def dread():
    """Every pitch makes a whole number of waves in its 16 s, so that it loops."""
    voices = ((55, 1, 1), (58.25, 0.6, 2), (82.5, 0.5, 3), (116.5, 0.25, 1), (220.5, 0.1, 2))
    return sum(level * tone(hertz, 16) * (1.2 + tone(swells / 16, 16)) for hertz, level, swells in voices)


LOW_WATER = {name: HOTEL[name] for name in ("click", "steps")} | {
    "ring": HOTEL["phone"],
    "theme": (0.35, shanty(0.8)),
    "dread": (0.3, dread()),
    "record": (0.4, gramophone()),
    "water": (0.3, hiss(8, 60, 700) * (1 + 0.3 * tone(0.5, 8) + 0.2 * tone(1.375, 8))),
    "drip": (
        0.5,
        mix(2.4, *((at, struck(hertz, 0.16)) for at, hertz in ((0, 1250), (0.9, 1100), (1.7, 1300)))),
    ),
    "sting": (0.6, mix(3, (0, 2 * thud(1)), *((0, struck(hertz, 3)) for hertz in (311, 330, 466, 494)))),
}

if __name__ == "__main__":
    for demo, sounds in (("hotel", HOTEL), ("low_water", LOW_WATER)):
        (folder := DEMOS / demo / "sounds").mkdir(exist_ok=True)
        for name, (peak, wave) in sounds.items():
            soundfile.write(folder / f"{name}.ogg", wave / np.abs(wave).max() * peak, RATE)
