"""Reports the parts of a game's plug-ins that cannot work in a browser."""

import ast
from collections.abc import Collection, Iterator

from fsm import Problems, SourceLocation
from waypoints.features.built_in import built_in_extensions
from waypoints.features.game import Game
from waypoints.features.presentation.visuals import DEFAULT_VISUAL, OWN_VISUALS
from waypoints.frontends.web.panda_stand_ins import STOOD_IN_FOR


def check_plugins(game: Game, modules: Collection[str], problems: Problems) -> None:
    """`modules` are those that the browser's Python can import."""
    for asset in (asset for asset in game.assets.used.values() if asset.path.suffix.lower() == ".py"):
        for line, package in _imports(ast.parse(asset.path.read_bytes())):
            place = SourceLocation(str(asset.path), line)
            if package in STOOD_IN_FOR:
                problems.warn(
                    place, "A browser has no Panda3D, so whatever this plug-in draws with it is left out."
                )
            elif package not in modules:
                problems.error(
                    place, f"This plug-in needs the package '{package}', which a game on the web cannot have."
                )
    drawable = {*built_in_extensions().visuals, *OWN_VISUALS.of(game)}
    for visual in sorted({look.visual for look in game.names.all("look").values()} - drawable):
        message = (
            f"On the web, waypoints with the plug-in's visual '{visual}' are drawn as '{DEFAULT_VISUAL}'."
        )
        problems.warn(SourceLocation(str(game.folder)), message)


def _imports(node: ast.AST) -> Iterator[tuple[int, str]]:
    """The line and the package of each import, except optional imports and those only for type checking."""
    match node:
        case ast.Import(names):
            yield from ((node.lineno, alias.name.partition(".")[0]) for alias in names)
        case ast.ImportFrom(str(module)):
            yield node.lineno, module.partition(".")[0]
        case ast.Try(_, handlers) if any(_catches_a_missing_module(handler) for handler in handlers):
            yield from (found for handler in handlers for found in _imports(handler))
        case ast.If(test) if ast.unparse(test).endswith("TYPE_CHECKING"):
            pass
        case _:
            yield from (found for child in ast.iter_child_nodes(node) for found in _imports(child))


def _catches_a_missing_module(handler: ast.ExceptHandler) -> bool:
    caught = ast.unparse(handler.type) if handler.type else ""
    return "ImportError" in caught or "ModuleNotFoundError" in caught
