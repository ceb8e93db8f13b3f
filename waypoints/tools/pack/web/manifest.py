"""Describes a game to its page. `client/src/manifest.ts` has the types of all this."""

from collections.abc import Iterable
from string import printable

from fsm import Model, fold
from fsm.source.nodes import composed
from waypoints.core.assets import PICTURES, SOUNDS, VIDEOS, Asset
from waypoints.core.interface_text import Words
from waypoints.core.media import default_font
from waypoints.features.built_in import load_game
from waypoints.features.game import Game
from waypoints.features.objects.props import Prop
from waypoints.features.presentation.built_in_visuals import FigureOptions, IconOptions, RingOptions
from waypoints.features.presentation.visuals import OWN_VISUALS
from waypoints.features.world import World
from waypoints.frontends.web.host import browser
from waypoints.presenter.figures import figure_pieces
from waypoints.presenter.presenter import Presenter
from waypoints.presenter.settings import Settings
from waypoints.tools.pack.web.gltf_writer import Json
from waypoints.tools.pack.web.media import SiteFiles
from waypoints.tools.pack.web.scenes import SceneWriter, keys_of


def describe_game(game: Game, files: SiteFiles) -> Json:
    """Also adds to `files` every file that the description names. Raises RunError if a file is damaged."""
    editions = {code: load_game(game.folder, trust=True, language=code) for code in game.languages.available}
    scenes = SceneWriter(game, files)
    return describe_assets(game, files, scenes, _letters_of(editions.values())) | {
        "scenes": {name: scenes.scene(name) for name in game.scenes},
        "languages": {
            code: {**wording_of(it), "opening": _opening(it, files)} for code, it in editions.items()
        },
    }


def wording_of(game: Game) -> Json:
    return {"title": game.title, "words": {word.name: game.translate(word) for word in Words}}


def describe_assets(game: Game, files: SiteFiles, scenes: SceneWriter, letters: str) -> Json:
    """Describes all but the game's scenes and languages. `letters` are those that its fonts must keep."""
    look, title = game.theme.look, game.theme.title_screen
    props = {f"item {name}": item.prop for name, item in game.items.items() if item.prop}
    looks = {name: (found.visual, found.options) for name, found in game.names.all("look").items()}
    looks |= {
        name: (name, it.model())
        for name, it in game.extensions.visuals.items()
        if not it.model.required_keys()
    }
    markers = {name: _marker(game, name, *found, props) for name, found in looks.items()}

    def name_of(asset: Asset | None) -> str | None:
        return asset and game.assets.name_of(asset)

    def used(suffixes: tuple[str, ...]) -> dict[str, Asset]:
        assets = game.assets.used.values()
        return {game.assets.name_of(it): it for it in assets if fold(it.path.suffix) in suffixes}

    pictures = {name: files.picture(asset.path) for name, asset in used(PICTURES).items()}
    return {
        "props": scenes.props(props),
        "markers": markers,
        "items": {
            name: {
                "has_a_prop": bool(item.prop),
                "picture": name_of(item.picture),
                "back": name_of(item.back),
            }
            for name, item in game.items.items()
        },
        "pictures": {name: {"url": it["url"], "size": it["size"]} for name, it in pictures.items()},
        "sounds": {name: files.sound(asset) for name, asset in used(SOUNDS).items()},
        "videos": {name: files.copy(asset.path) for name, asset in used(VIDEOS).items()},
        "theme": {
            "colors": {name: getattr(look, name) for name in ("accent", "text", "panel", "paper", "ink")},
            "fonts": [files.font(font.path, letters) for font in (*game.theme.fonts, default_font())],
            "heading_fonts": [files.font(font.path, letters) for font in look.font],
            "logo": name_of(look.logo),
            "icons": {name: name_of(picture) for name, picture in keys_of(look.icons).items()},
            "title_picture": name_of(title.picture if title else None),
        },
    }


def _marker(game: Game, name: str, visual: str, options: Model, props: dict[str, Prop]) -> Json:
    """Describes a marker, and adds its props to `props`. A plug-in's visual is drawn as the default icon."""
    if own := OWN_VISUALS.of(game).get(visual):
        props |= {
            f"{state} {visual}": look.prop for state, look in zip(("resting", "hovered"), own, strict=True)
        }
        resting, hovered = (
            {"prop": f"{state} {visual}", "size": look.size, "opacity": look.opacity, "brightness": 1}
            for state, look in zip(("resting", "hovered"), own, strict=True)
        )
        # A model's front is towards -Y, and a waypoint's is towards +Y.
        return {"kind": "prop", "heading": 180, "resting": resting, "hovered": hovered}
    if isinstance(options, FigureOptions):
        props[f"figure {name}"] = Prop(None, tuple(figure_pieces(options.pose, options.color)), None)
        resting = {"prop": f"figure {name}", "size": 1, "opacity": 1, "brightness": 1}
        return {"kind": "prop", "heading": 0, "resting": resting, "hovered": {**resting, "brightness": 1.4}}
    if isinstance(options, RingOptions):
        return {"kind": "ring", **keys_of(options)}
    icon = options if isinstance(options, IconOptions) else IconOptions()
    return {
        "kind": "icon",
        **keys_of(icon),
        "color": icon.color if "color" in icon.model_fields_set else None,
    }


def _letters_of(editions: Iterable[Game]) -> str:
    """Every letter that the game can show, in any language. The browser's fonts draw what a player types."""
    texts = [printable, *Words]
    for game in editions:
        texts += [game.title, *game.translations.values()]
        texts += [found.name for role in ("prose", "quoted") for found in game.mentions_as(role)]
        texts += [value for value in game.initial.values() if isinstance(value, str)]
    whole = "".join(texts)
    return "".join({*whole, *whole.upper(), *whole.lower(), *composed(whole)})


def _opening(game: Game, files: SiteFiles) -> str:
    """Returns the address of what the page shows until Python is ready."""
    changes = Presenter(World(game), Settings(), browser(is_touched=False)).start().changes()
    # Hide the objects that chance or a condition decides, since they may differ in real play.
    for name, state in changes.get("objects", {}).items():
        state["visible"] &= not (game.objects[name].pool or game.objects[name].exists_if)
    return files.add_json(changes)
