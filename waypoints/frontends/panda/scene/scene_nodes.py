"""Builds the nodes of one scene in small steps, so that a neighbouring scene can be built between frames."""

from collections.abc import Iterator

from panda3d import core as p3d

from waypoints.features.game import Game
from waypoints.features.objects.definitions import ObjectDefinition
from waypoints.features.objects.surfaces import whole_of, with_parts
from waypoints.frontends.panda import meshes
from waypoints.frontends.panda.picking import let_rays_through
from waypoints.frontends.panda.scene.asset_loader import AssetRequest
from waypoints.frontends.panda.scene.lighting import assets_of
from waypoints.frontends.panda.scene.object_nodes import ObjectNode, Toolkit
from waypoints.frontends.panda.viewport import CASTS_SHADOWS, OUR_CAMERAS


def assets_of_scene(game: Game, name: str) -> list[AssetRequest]:
    scene = game.scenes[name]
    bodies = [game.objects[found].body for found in scene.objects]
    models = filter(None, (scene.model, *(body.model for body in bodies)))
    needs = [AssetRequest(game.assets.used[model.path], "model") for model in models]
    needs += [need for body in bodies for piece in body.pieces for need in assets_of(piece)]
    return list({need.key: need for need in needs}.values())


class SceneNodes:
    """Objects that never change are drawn as one batch. Their own nodes stay, hidden, for rays to hit."""

    def __init__(self, name: str, kit: Toolkit, batchable: set[str]) -> None:
        self.name = name
        self.root = p3d.NodePath(name)
        self.objects: dict[str, ObjectNode] = {}
        self.needs = assets_of_scene(kit.game, name)
        self._kit = kit
        self._batchable = batchable
        self._batched: set[str] = set()
        self._batch = self.root.attach_new_node("batch")
        self._steps = self._build()

    def is_fetched(self) -> bool:
        return all(self._kit.assets.fetch(need).done() for need in self.needs)

    def step(self) -> bool:
        """Build a little more. Returns whether there may be more to do."""
        return next(self._steps, False)

    def finish(self) -> None:
        """Raises RunError if a file cannot be loaded."""
        while self.step():
            pass

    def unbatch(self, name: str) -> None:
        """Takes an object out of the batch and draws it by itself, because something has changed it."""
        family = {thing.name for thing in self._family(name)} & self._batched
        for member in family:
            self.objects[member].body.show(OUR_CAMERAS)
        if family:
            self._batched -= family
            for _ in self._build_batch():
                pass

    def _build(self) -> Iterator[bool]:
        kit, scene = self._kit, self._kit.game.scenes[self.name]
        model = kit.copy_model(scene.model, self.root) if scene.model else None
        for name in scene.objects:
            thing = kit.game.objects[name]
            owner = self.objects.get(thing.owner)
            parent, parents_model = (owner.pivot, owner.model) if owner else (self.root, model)
            self.objects[name] = ObjectNode(thing, parent, parents_model, kit)
            yield True
        self._batched = {name for name in self.objects if self._can_batch(name)}
        for name in self.objects.keys() - self._batched:
            self.objects[name].merge_pieces()
            yield True
        yield from self._build_batch()

    def _can_batch(self, name: str) -> bool:
        return all(thing.name in self._batchable for thing in self._family(name))

    def _family(self, name: str) -> list[ObjectDefinition]:
        """The outermost object that this one is a part of, with all its parts."""
        objects = self._kit.game.objects
        return with_parts(objects, whole_of(objects, name).name)

    def _build_batch(self) -> Iterator[bool]:
        batch = p3d.NodePath("batch")
        solid, clear = batch.attach_new_node("solid"), batch.attach_new_node("clear")
        clear.hide(CASTS_SHADOWS)
        bodies = [nodes.body for name, nodes in self.objects.items() if name in self._batched]
        for body in bodies:
            body.show(OUR_CAMERAS)
        for mesh in {mesh: None for body in bodies for mesh in body.find_all_matches("**/+GeomNode")}:
            group = clear if mesh.is_hidden(CASTS_SHADOWS) else solid
            copy = group.attach_new_node(mesh.node().make_copy())
            copy.set_transform(mesh.get_transform(self.root))
            copy.set_state(mesh.get_state(self.root))
            copy.flatten_light()
            yield True
        let_rays_through(batch)
        meshes.merge(batch)
        for body in bodies:
            body.hide(OUR_CAMERAS)
        self._batch.remove_node()
        self._batch = batch
        batch.reparent_to(self.root)
