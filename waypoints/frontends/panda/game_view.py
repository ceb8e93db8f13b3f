"""Play through a pointer: what is under it, and what pressing it does. It knows no particular device."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from panda3d.core import TransformState

from fsm import RunError
from waypoints.core.interface_text import Words
from waypoints.engine.feedback import is_answered
from waypoints.engine.world import Refused, World
from waypoints.frontends.panda.aim import Aim
from waypoints.frontends.panda.audio import Audio
from waypoints.frontends.panda.camera_rig import CameraRig
from waypoints.frontends.panda.display import Display
from waypoints.frontends.panda.gaze_dwell import GazeDwell
from waypoints.frontends.panda.interface.hud import Sheet
from waypoints.frontends.panda.interface.save_sheets import SaveSheets
from waypoints.frontends.panda.interface.sheets import Sheets
from waypoints.frontends.panda.move_transition import Pacer
from waypoints.frontends.panda.picking import Ray, Target
from waypoints.frontends.panda.playing.hinting import Hinter
from waypoints.frontends.panda.scene_graph import Projection
from waypoints.frontends.panda.settings import QUALITIES, Quality, Settings
from waypoints.saves.autosave import Autosaver
from waypoints.saves.folder import SaveFolder

_ERROR_SECONDS = 12
_NOTICE_SECONDS = 3
_DWELL_SECONDS = 0.8


class Player:
    def __init__(
        self,
        display: Display,
        world: World,
        settings: Settings,
        log: Callable[[RunError], object],
        silent: bool = False,
        slots: SaveFolder | None = None,
        rig: CameraRig | None = None,
    ) -> None:
        self._rig = rig or CameraRig()
        self.selects_by_gaze = False
        """For two eyes and no hands. In a plain window it is a setting."""
        self.world = world
        self.settings = settings
        self.keeper = Autosaver(world, slots, self._tell) if slots else None
        self.sheets = Sheets(
            world,
            settings,
            self.notify,
            SaveSheets(self.keeper) if self.keeper else None,
            in_a_headset=self._rig.is_tracked,
        )
        self.hinter = Hinter(world, self.notify)
        self.audio = Audio(world, self._report, silent)
        self.in_hand = ""
        self._display = display
        self._log = log
        self._notice = ("", False)
        self._notice_seconds = 0.0
        self._easel_moved = False
        self._dwelling = GazeDwell()
        self._on_offer: tuple[Sheet | None, object, bool] = (None, None, False)
        self._spare_milliseconds = 0.0
        self._unanimated_seconds = 0.0
        self._project()

    @property
    def hovered(self) -> Target | None:
        return self.aim.target

    def close(self) -> None:
        """Any progress is saved first, with any move that is under way."""
        if self.keeper:
            with suppress(RunError):
                while self.world.agent.move:
                    self.world.proceed()
            self.keeper.flush(self.projection.head.get_h(), at_once=True)
        self.hinter.close()
        self.projection.close()
        self.audio.close()

    def update(self, elapsed: float, game_time_passes: bool = True) -> None:
        """Let one frame's time pass. In a menu, the game's does not."""
        world = self.world
        if self._quality != self._wanted_quality():
            self._project_again()
        self.audio.update(self.projection.head, self.settings.volume)
        self._dwell(elapsed)
        self._easel_moved |= self.projection.hud_anchor.follow(elapsed)
        if self.sheets.menu:
            if not world.agent.move:
                self.projection.fade.open(elapsed)
                if self.keeper:
                    self.keeper.flush(self.projection.head.get_h())
            return
        self._unanimated_seconds += elapsed
        if game_time_passes and not world.agent.move:
            whole, self._spare_milliseconds = divmod(self._spare_milliseconds + elapsed * 1000, 1)
            self._attempt(partial(world.advance, int(whole)))
        self.projection.fade.seconds = self.settings.fade
        self._attempt(partial(self._pacer.update, elapsed))
        if not world.agent.move:
            if self.keeper:
                self.keeper.flush(self.projection.head.get_h())
            self.hinter.update()
            self.projection.scenery.work_ahead()
            self.projection.subtitles.update(elapsed)
            self._notice_seconds -= elapsed

    def point(
        self, ray: Ray | None, hands: Mapping[str, TransformState] | None = None, pointing: str = ""
    ) -> None:
        """Bring the picture up to date, and find what the pointer is on. An idle frame picks nothing.

        Any `hands` are only drawn, with a beam from the one that is `pointing`.
        """
        projection, game = self.projection, self.world.game
        if synced := projection.sync():
            self.audio.sync()
        moved = projection.animate(self._unanimated_seconds)
        self._unanimated_seconds = 0.0
        if self.in_hand and self.in_hand not in self.world.inventory:
            self.in_hand = ""
        held, sheet = game.items.get(self.in_hand), self.sheets.current()
        notice, is_error = self._notice if self._notice_seconds > 0 else ("", False)
        if sheet and not self._on_offer[0]:
            projection.hud_anchor.face_the_player()
        redrawn = projection.draw_hud(
            menu=game.translate(Words.MENU) if self.selects_by_gaze else "",
            in_hand=self.in_hand,
            examine=game.translate(Words.EXAMINE, item=held.label) if held and held.text else "",
            use_on=game.translate(Words.USE_ON, item=held.label)
            if held and self._has_things_in_reach()
            else "",
            notice=notice if is_error or not sheet else "",
            notice_is_error=is_error,
            sheet=sheet,
            subtitle_size=self.settings.subtitle_size,
        )
        self.aim.point(
            ray,
            self.in_hand,
            is_covered=bool(sheet),
            scene_changed=synced or moved or redrawn or self._easel_moved,
        )
        self._easel_moved = False
        before, self._on_offer = self._on_offer, (sheet, projection.choices, self.selects_by_gaze)
        is_all_new = before != self._on_offer or bool(self.world.agent.move and not sheet)
        self._dwelling.see(None if self.aim.focus else ray, self.hovered, is_all_new=is_all_new)
        if projection.pointers and ray and (sheet or not (projection.fade.opacity or self.world.agent.move)):
            eye = projection.head.get_pos()
            projection.pointers.show(eye, self.aim.end, hands or {}, pointing, on_target=bool(self.hovered))
        elif projection.pointers:
            projection.pointers.hide()

    def press(self) -> None:
        in_hand, self.in_hand = self.in_hand, ""
        self._press(self.aim.target, in_hand)

    def _press(self, target: Target | None, in_hand: str) -> None:
        world, game = self.world, self.world.game
        match target:
            case ("waypoint", name):
                self.projection.markers.visual_of(name).select()
                self._attempt(partial(world.go, name))
            case ("object", name) if in_hand:
                self._attempt(partial(self._use, in_hand, name))
            case ("object", name):
                self._attempt(partial(world.click, name))
            case ("choice", text):
                self._attempt(partial(world.choose, text))
            case ("item", name) if name != in_hand:
                self._pick(name, in_hand)
            case ("examine", name) if text_of := game.items[name].text:
                self._attempt(lambda: self.sheets.read(game.items[name].label, text_of(world.context)))
            case ("button", "hint"):
                self.sheets.press("resume")
                self.hinter.ask()
            case ("button", "reach"):
                self._offer_what_is_in_reach(in_hand)
            case ("button", name):
                self.sheets.press(name)

    def choose(self, number: int) -> None:
        for text in self.world.choices[number - 1 : number] if not self.sheets.current() else ():
            self._attempt(partial(self.world.choose, text))

    def escape(self) -> None:
        if self.in_hand:
            self.in_hand = ""
        else:
            self.sheets.escape()

    def swap_visuals(self) -> None:
        if not self.world.agent.move:
            self.notify(self.projection.markers.swap())
            self.projection.stale = True

    def notify(self, text: str, seconds: float = _NOTICE_SECONDS, is_error: bool = False) -> None:
        self._notice, self._notice_seconds = (text, is_error), seconds

    def _tell(self, text: str, is_failure: bool) -> None:
        if is_failure:
            self._report(RunError(text))
        else:
            self.notify(text)

    def _use(self, item: str, on: str) -> None:
        if not is_answered(self.world, partial(self.world.use, item, on)):
            self.notify(self.world.game.translate(Words.NOTHING_HAPPENS))

    def _pick(self, item: str, in_hand: str) -> None:
        recipes = [parts for parts in self.world.inventory.combinations() if {item, in_hand} <= set(parts)]
        game = self.world.game
        options = [
            (
                game.translate(Words.COMBINE, items=" + ".join(game.items[part].label for part in parts)),
                partial(self._attempt, partial(self.world.combine, *parts)),
            )
            for parts in sorted(recipes, key=len)
        ]
        if len(options) > 1:
            self.sheets.offer(game.translate(Words.WHICH_RECIPE), options)
        elif options:
            options[0][1]()
        else:
            self.in_hand = item
            if in_hand:
                self.notify(game.translate(Words.NO_COMBINATION))

    def _has_things_in_reach(self) -> bool:
        """Where there is a keyboard, Tab does without the button."""
        return bool(self._display.eyes and self.world.interactables)

    def _offer_what_is_in_reach(self, in_hand: str) -> None:
        """For what is hidden or hard to hit. Unlike Tab, it does not turn the view, so it suits a headset."""
        game, options = self.world.game, []
        for target in self.aim.in_reach():
            if target.kind == "object":
                held = game.items[in_hand].label if in_hand else ""
                label = game.translate(
                    Words.USE if held else Words.TRY, item=held, thing=game.objects[target.name].label
                )
            elif in_hand:
                continue
            else:
                label = game.translate(Words.GO, place=game.waypoints[target.name].label)
            options.append((label, partial(self._press, target, in_hand)))
        self.sheets.offer(game.translate(Words.IN_REACH), options)

    def _dwell(self, elapsed: float) -> None:
        needed = self.settings.gaze_dwell
        if self._display.eyes:
            needed = (needed or _DWELL_SECONDS) if self.selects_by_gaze else 0
        self.projection.hud.show_dwell(progress := self._dwelling.dwell(elapsed, needed))
        if progress == 1:
            self.press()

    def _wanted_quality(self) -> Quality:
        automatic = "low" if self._display.is_slow else "high"
        return QUALITIES[automatic if self.settings.quality == "auto" else self.settings.quality]

    def _project(self) -> None:
        self._quality = self._wanted_quality()
        self.projection = Projection(self._display, self.world, self._quality, self._report, self._rig)
        self.aim = Aim(self.projection)
        self._pacer = Pacer(self.projection)

    def _project_again(self) -> None:
        old, focus = self.projection, self.aim.focus
        old.close()
        self._project()
        self.projection.head.set_transform(old.head.get_transform())
        self.projection.fade.opacity = old.fade.opacity
        self.projection.hud_anchor.face_the_player()
        self.aim.focus = focus

    def _attempt(self, act: Callable[[], object]) -> None:
        try:
            with suppress(Refused):  # What was pointed at a frame ago may be gone.
                act()
        except RunError as error:
            if not self.world.here:
                raise  # The opening move failed, so there is nowhere to play on from.
            self._report(error)

    def _report(self, error: RunError) -> None:
        self._log(error)
        self.notify(str(error), _ERROR_SECONDS, is_error=True)
