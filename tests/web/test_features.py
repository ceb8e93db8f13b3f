"""What needs more in a browser than the presenter's own logic: hints, languages, sound, video
and plug-ins.
"""

import pytest

from tests.games import GAME, PLACES, hall_with
from tests.gltf_files import ALIKE
from tests.media import VIDEOS
from tests.sound_files import encoded, sine
from tests.web.player import Listener, Player

# All that is heard is also measured.
METER = """
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (to) {
  window.meter ??= new AnalyserNode(this.context);
  if (to instanceof AudioDestinationNode) connect.call(this, meter);
  return connect.call(this, to);
};
window.loudness = () => {
  const samples = new Float32Array(2048);
  window.meter?.getFloatTimeDomainData(samples);
  return Math.max(...samples);
};
"""


def test_hints_lead_to_a_win_and_say_when_there_is_none(visit, publish):
    machine = """
        m:
          states:
            s: {on: {bell.clicked: ready}}
            ready: {on: {lever.clicked: spoilt}, when: {at('c'): over}}
            spoilt:
            over: {do: {end: won}}
    """
    player = visit(publish(hall_with(machine)))
    for press, hint in [
        (None, "Try Bell"),
        ("hall/bell", "Go to C"),
        ("hall/lever", "The game can no longer be won from here."),
    ]:
        if press:
            player.press("object", press)
        player.page.keyboard.press("h")
        player.until("told.panels.notice == it", hint)


def test_the_browsers_language_is_taken_and_the_players_choice_is_kept(context, publish):
    player = Player(context(locale="de-AT").new_page()).open(publish("tour"))
    assert player.page.locator("html").get_attribute("lang") == "de"
    player.press("button", "start")
    player.page.keyboard.press("h")
    player.until("told.log?.some(([kind, text]) => kind == 'hint' && !text.includes('Kein'))")
    player.press("waypoint", "hotel/corridor")
    player.until("told.surroundings.waypoint == 'hotel/corridor' && !told.move")
    player.choose_in_the_menu("language")
    player.page.get_by_role("button", name="English").click()
    player.until("told.language == 'en'")
    player.page.reload()
    player.page.get_by_role("button", name="Continue").wait_for()
    assert player.page.locator("html").get_attribute("lang") == "en"


@pytest.mark.parametrize(("seconds", "rate"), [(1, 5000), (61, 8000)], ids=["decoded", "streamed"])
def test_a_sound_starts_with_play_and_pauses_with_it(context, publish, seconds, rate):
    sound = encoded(sine(seconds=seconds, rate=rate, level=0.5), subtype="IMA_ADPCM", rate=rate)
    (page := context().new_page()).add_init_script(METER)
    player = Player(page).open(publish(f"ambience: hum\n{PLACES}", files={"sounds/hum.wav": sound}))
    assert page.evaluate("loudness()") == 0
    player.start().until("Math.abs(loudness() - 0.5 * 0.8) < 0.03")
    page.keyboard.press("Escape")
    player.until("loudness() < 0.001")


def test_a_cards_video_plays_to_its_end(visit, publish):
    machine = "m: {states: {s: {on: {bell.clicked: {do: {read: {title: Film, video: film.webm}}}}}}}"
    player = visit(publish(hall_with(machine), files={"film.webm": VIDEOS["webm"]}))
    player.press("object", "hall/bell")
    player.page.get_by_role("button", name="Play").wait_for()
    assert player.page.evaluate("document.querySelector('video').ended")


def test_a_model_blocks_a_look_and_a_player_who_cannot_see_can_look(context, publish):
    hall = PLACES.replace("objects:", "objects:\n  screen: {model: m.gltf, at: [0, 2, 0.6]}")
    hall += "triggers: {t: {on: [bell.looked_at, lever.looked_at], do: {say: Seen}}}"
    player = Listener(context().new_page()).open(publish(hall, files={"m.gltf": ALIKE["Draco"][0]})).start()
    assert player.told("gaze.in_sight") == ["hall/lever"]
    player.page.get_by_role("button", name="Look at Lever").press("Enter")
    player.until("told.panels.subtitles[0] == 'Seen'")
    player.page.get_by_role("button", name="Look away from Lever").press("Enter")
    player.until("!told.gaze.at")


def test_a_plug_ins_rules_run_and_its_visual_becomes_an_icon(visit, publish):
    plugin = """
        from panda3d.core import CardMaker, Vec3
        from waypoints import Arguments, Model, WaypointVisual
        UP = Vec3(0, 0, 1)
        class Flag(WaypointVisual):
            def build(self):
                self.node.attach_new_node(CardMaker("flag").generate())
        def register(extensions):
            extensions.visuals.add("flag", Model)(Flag)
            extensions.actions.add("win", Arguments)(lambda run, _: run.store.set("var:n", 7))
    """
    hall = PLACES + "triggers: {t: {on: move.end, if: at('b'), do: {win: }}}"
    player = visit(publish(hall, f"{GAME}report: n\nplugins: p.py\nvisual: flag", files={"p.py": plugin}))
    player.press("waypoint", "hall/b")
    player.until("told.report.variables.n == 7")
