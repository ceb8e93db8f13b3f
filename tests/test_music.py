"""Which loops the presenter asks for after `music`, `stop`, moves and loads, and how they fade."""

import json
from pathlib import PurePosixPath

import pytest

from tests.games import waypoints, write_game
from tests.media import tone
from waypoints import LoadError, World
from waypoints.presenter.messages import Device
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings
from waypoints.saves.capture import capture
from waypoints.saves.document import SaveError
from waypoints.saves.folder import SaveFolder

FILES = {f"sounds/{name}.wav": tone() for name in ("theme", "chase", "organ", "rain", "hum")}
SCENES = {
    "hall": "music: theme\nambience: rain\nobjects: {fan: {sound: hum}}\nwaypoints: {a: , b: }",
    "study": "music: {sound: theme, volume: 0.5}\nambience: rain\nwaypoints: {a: }",
    "stairs": "waypoints: {a: }",
    "chapel": "music: {sound: organ, fade: 4s}\nobjects: {pump: {sound: hum}}\nwaypoints: {a: }",
    "crypt": "music: none\nwaypoints: {a: }",
}


def stem(file):
    return PurePosixPath(file).stem


class Listener:
    """Each of the `steps` is actions, which `next` runs."""

    def __init__(self, load, steps, opening=""):
        rules = "".join(f"\n      step_{n}: {{do: [{step}]}}" for n, step in enumerate(steps))
        events = ", ".join(f"step_{n}: " for n in range(len(steps)))
        game = f"""id: tunes
chapters: {{one: hall/a, two: hall/b}}
events: {{{events}}}
machines:
  opening: {{states: {{s: {{do: [{opening}]}}}}}}
  steps:
    states:
     s:
      on:{rules.replace("      step", "        step")}
"""
        self.game = load(game=game, files=FILES, **SCENES)
        self._steps = iter(range(len(steps)))
        self.loops = []
        self.start()

    def start(self, save=None):
        saves = SaveFolder(self.game) if save else None
        self.presenter = Presenter(World(self.game), Settings(), Device(), saves=saves).start(save)
        self._take()

    def next(self):
        self.presenter.world.send(f"step_{next(self._steps)}")
        self._take()
        return self

    def playing(self, group):
        return " ".join(sorted(stem(cue["file"]) for cue in self.loops if cue["group"] == group))

    def _take(self):
        changes = json.loads(json.dumps(self.presenter.changes()))
        self.loops = changes.get("loops", self.loops)
        self.fades = {stem(file): fade for file, fade in changes.get("fades", ())}
        self.sounds = changes.get("sounds", [])


def go(scene):
    return f"teleport: {scene}/a"


@pytest.mark.parametrize(
    "story",
    [
        [(go("study"), "theme"), (go("stairs"), ""), (go("chapel"), "organ"), (go("crypt"), "")],
        [("music: chase", "chase"), (go("study"), "chase"), (go("stairs"), "chase"), (go("hall"), "chase")],
        [("music: chase", "chase"), (go("chapel"), "organ"), (go("hall"), "theme")],
        [("music: chase", "chase"), (go("crypt"), ""), (go("stairs"), "")],
        [(go("crypt"), ""), ("music: chase", "chase"), (go("stairs"), "chase"), (go("hall"), "theme")],
        [("music: None", ""), (go("study"), ""), ("music: scene", "theme")],
        [("music: chase", "chase"), ("teleport: hall/b", "chase"), ("chapter: two", "theme")],
        [("stop: theme", ""), (go("study"), ""), (go("chapel"), "organ"), (go("hall"), "theme")],
        [("music: chase", "chase"), ("stop: theme", "chase"), ("stop: chase", ""), ("music: theme", "theme")],
    ],
)
def test_which_music_plays(load, story):
    listener = Listener(load, [step for step, _ in story])
    assert [(step, listener.next().playing("music")) for step, _ in story] == story


@pytest.mark.parametrize(
    "story",
    [
        [("stop: rain", "hum"), (go("study"), ""), (go("stairs"), ""), (go("study"), "rain")],
        [("stop: hum", "rain"), (go("chapel"), "hum"), (go("hall"), "rain"), ("chapter: two", "hum rain")],
        [("stop: hum", "rain"), ("play: {sound: hum, at: hall/fan, loop: true}", "hum rain")],
        [("hide: hall/fan, stop: hum", "rain"), ("show: hall/fan", "hum rain")],
        [(go("stairs"), ""), ("stop: rain, stop: hum", ""), (go("hall"), "hum rain")],
    ],
)
def test_stop_stops_an_ambience_and_an_objects_own_sound(load, story):
    listener = Listener(load, [step for step, _ in story])
    assert [(step, listener.next().playing("effects")) for step, _ in story] == story


def test_what_the_game_does_before_the_first_move_lasts(load):
    listener = Listener(load, ["say: Hello"], opening="music: chase, stop: rain")
    assert (listener.playing("music"), listener.playing("effects")) == ("chase", "hum")


def test_the_fades(load):
    story = [
        ("music: {sound: chase, fade: 3s}", {"theme": 3000, "chase": 3000}),
        ("music: {sound: chase, volume: 0.2}", {"chase": 1000}),
        ("say: Hello", {}),
        (go("chapel"), {"chase": 4000, "organ": 4000, "rain": 1000}),
        (go("stairs"), {"organ": 4000}),
        (go("hall"), {"theme": 1000, "rain": 1000}),
        ("stop: {sound: hum, fade: 2s}, stop: rain", {"hum": 2000}),
        ("music: {sound: none, fade: 5s}", {"theme": 5000}),
        ("music: {sound: scene, fade: 0s}", {}),
        (
            "play: {sound: hum, loop: true, fade: 2s}, play: {sound: rain, fade: 3s}",
            {"hum": 2000, "rain": 3000},
        ),
    ]
    listener = Listener(load, [step for step, _ in story])
    assert [(step, listener.next().fades) for step, _ in story] == story


def test_play_can_be_speech(load):
    steps = "play: {sound: chase, speech: true}", "play: {sound: chase, speech: true, loop: true}"
    listener = Listener(load, [*steps, "play: {sound: chase, loop: true}"])
    assert [cue["group"] for cue in listener.next().sounds] == ["speech"]
    assert (listener.next().playing("speech"), listener.next().playing("speech")) == ("chase", "")


def test_it_all_survives_a_load(load):
    step = "music: {sound: chase, volume: 0.5}, stop: rain, stop: hum"
    step += ", play: {sound: organ, loop: true, speech: true}"
    listener = Listener(load, [step, go("chapel")]).next()
    before, save = listener.loops, capture(listener.presenter.world)
    listener.start(type(save).model_validate_json(save.model_dump_json()))
    assert listener.loops == before
    assert [(stem(cue["file"]), cue["volume"]) for cue in before] == [("organ", 1), ("chase", 0.5)]
    assert listener.next().playing("music") == "organ"


def test_a_save_whose_music_has_gone_from_the_game_gets_the_scenes(load):
    save = capture(Listener(load, ["music: chase"]).next().presenter.world)
    edited = Listener(load, ["say: Hello"])
    edited.start(save)
    assert edited.playing("music") == "theme"


def test_a_save_cannot_make_music_deafening(load):
    listener = Listener(load, ["music: chase"]).next()
    save = capture(listener.presenter.world)
    [key] = [key for key in save.plugins if key.endswith("music")]
    with pytest.raises(SaveError, match="damaged at 'music'"):
        listener.start(save.model_copy(update={"plugins": {key: ("sounds/chase.wav", 99.0, "")}}))


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("music: chace", "Did you mean 'sounds/chase.wav'?"),
        ("music: {fade: 1s}", "'music' needs 'sound'"),
        ("music: [chase]", "a sound, 'none' or 'scene'"),
    ],
)
def test_a_mistake_is_located(load, step, message):
    with pytest.raises(LoadError) as raised:
        Listener(load, [step])
    assert message in str(raised.value)
    assert "game.yaml:10:" in str(raised.value)


def test_the_menu_sets_each_volume_and_keeps_it(load):
    presenter = Listener(load, ["say: Hello"]).presenter
    presenter.receive(["escape"])
    for button in ("settings", "music_volume", *["speech_volume"] * 2, *["effects_volume"] * 3):
        presenter.receive(["press", "button", button])
    labels = {label for _, label in presenter.changes()["panels"]["menu"]["buttons"]}
    assert {"Volume: 80%", "Music: off", "Voices: 20%", "Sound effects: 40%"} <= labels
    assert Settings.load() == Settings(music_volume=0, speech_volume=0.2, effects_volume=0.4)


def test_a_game_with_music_is_proved(folder):
    hall = """
        music: theme
        objects: {fan: {shape: box, at: [0, 2, 1], sound: hum, on: {self.clicked: [music: chase, stop: hum]}}}
        waypoints: {a: {links: yard/b, enables: fan}}
    """
    yard = (
        "music: organ\nwaypoints: {b: {machines: {m: {starts: on_arrival, states: {s: {do: {end: won}}}}}}}"
    )
    result = waypoints("prove", write_game(folder, hall, files=FILES, yard=yard))
    assert (result.returncode, "Proved" in result.stdout) == (0, True), result.stdout
