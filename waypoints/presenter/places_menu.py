"""Builds the menu of places to jump to, one plan at a time, starting with a plan that the player is on."""

from functools import partial

from waypoints.core.interface_text import Words
from waypoints.features.plans import Jump, Plan
from waypoints.features.world import World
from waypoints.presenter.menus import Menus, Option, Page
from waypoints.presenter.messages import MenuExtras, Spot


def can_jump(world: World) -> bool:
    return bool(world.game.plans) and not world.why_no_input() and any(world.verbs["jump"].offered())


def open_places(world: World, menus: Menus, name: str = "") -> None:
    jump = world.verbs["jump"]
    assert isinstance(jump, Jump)
    shown = {
        key: [it for it in plan.places if jump.is_shown(plan, it)] for key, plan in world.game.plans.items()
    }
    plans = {key: world.game.plans[key] for key, places in shown.items() if places}
    name = name or min(plans, key=lambda key: world.here not in shown[key])
    places = [place for place in shown[name] if place != world.here]
    buttons = [Option(f"jump {it}", jump.label(it), partial(world.make, "jump", it)) for it in places]
    others = [
        Option(f"plan {key}", f"{plan.label(world.context)} \u203a", partial(_turn_to, world, menus, key))
        for key, plan in plans.items()
        if key != name
    ]
    page = Page(
        plans[name].label(world.context),
        world.game.translate(Words.YOU_ARE_AT, place=jump.label(world.here)),
        [*map(menus.closing, buttons), *others, menus.back_button()],
        extras=_floor_plan(world, plans[name], shown[name]),
    )
    menus.open(lambda: page)


def _turn_to(world: World, menus: Menus, name: str) -> None:
    menus.back()
    open_places(world, menus, name)


def _floor_plan(world: World, plan: Plan, places: list[str]) -> MenuExtras:
    if not plan.picture:
        return {}
    spots = [
        Spot(
            name="" if it == world.here else f"jump {it}",
            label=world.waypoints[it].label,
            at=plan.places[it],
            side="",
        )
        for it in places
    ]
    return {"plan": world.game.assets.name_of(plan.picture), "spots": spots}
