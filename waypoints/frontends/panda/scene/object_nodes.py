"""Builds the nodes of one object, from its pieces or its model, and keeps them in step with its state."""

from typing import Any, NamedTuple

from panda3d import core as p3d

from blackboard import Registry
from waypoints.core import geometry
from waypoints.core.gltf.outline import GltfFile
from waypoints.core.names import registry_key
from waypoints.features.game import Game
from waypoints.features.objects.definitions import ObjectDefinition
from waypoints.features.objects.lamps import lamps_of
from waypoints.frontends.panda import meshes
from waypoints.frontends.panda.picking import let_rays_through, mark, pick_node
from waypoints.frontends.panda.scene.artwork import Artwork
from waypoints.frontends.panda.scene.asset_loader import AssetLoader, AssetRequest
from waypoints.frontends.panda.scene.lighting import Lighting
from waypoints.frontends.panda.scene.models.copies import ModelCopy, Playback
from waypoints.frontends.panda.scene.motion import TravelAnimation
from waypoints.frontends.panda.scene.signs import SignText
from waypoints.frontends.panda.scene.tweens import Tweens
from waypoints.frontends.panda.scene.walking import WalkAnimation
from waypoints.frontends.panda.viewport import CASTS_SHADOWS, REFLECTED, SEEN, draw_afresh
from waypoints.presenter.messages import ObjectState, Target


class Toolkit(NamedTuple):
    """All that is needed to build and update objects' nodes."""

    game: Game
    registry: Registry[Any]
    root: p3d.NodePath
    lighting: Lighting
    assets: AssetLoader
    tweens: Tweens
    art: Artwork

    def publish(self, kind: str, name: str, chapter: str, node: p3d.NodePath | None) -> None:
        """Lets programs find the node in the registry."""
        self.registry.set_node(registry_key(kind, name, chapter), node)

    def copy_model(self, file: GltfFile, parent: p3d.NodePath) -> ModelCopy:
        copy = ModelCopy(self.assets[AssetRequest(self.game.assets.used[file.path], "model")], parent)
        self.lighting.paint_model(copy.root)
        return copy


class ObjectNode:
    """`node` stands where the object does. `pivot` turns inside it, and carries the `body` and the parts."""

    def __init__(
        self, definition: ObjectDefinition, parent: p3d.NodePath, model: ModelCopy | None, kit: Toolkit
    ) -> None:
        """`model` is the scene's model or the owner's. The object may be one of that model's nodes."""
        self.definition = definition
        self.state: ObjectState | None = None
        self.moving: TravelAnimation | None = None
        self.walking: WalkAnimation | None = None
        self.model = model
        self.is_lit = False
        self._kit = kit
        self._body, spec = definition.body, definition.spec
        self._clip: tuple[object, Playback | None] = (None, None)
        self._clip_played: object = None
        self.node = parent.attach_new_node(definition.name)
        self.pivot = self.node.attach_new_node("pivot")
        self.body = self.pivot.attach_new_node("body")
        mark(self.node, Target("object", definition.name))
        self.node.set_pos_hpr(spec.at, spec.rotate)
        self._add_pieces()
        self._add_model()
        self._home = self.node.get_pos()
        self._particles = self.pivot.attach_new_node("particles")
        for cloud in self._body.particles:
            kit.lighting.add_particles(self._particles, cloud)
        self._sign = self._add_sign()
        self._hotspot = None if self._body.is_drawn or definition.parts else self._add_hotspot()
        self.lamps = lamps_of(kit.game.objects, definition)
        if self.lamps or self.definition.is_a_light:
            for group in self.body.get_children():
                group.hide(CASTS_SHADOWS)

    @property
    def clip(self) -> str:
        """The name of the clip that poses the object, or ""."""
        return str(self._clip[0]) if self._clip[1] else ""

    def update(self, state: ObjectState) -> None:
        was_visible = bool(self.state and self.state["visible"])
        self.state, shines = state, state["shines"]
        _show(self.node, state["visible"])
        self.is_lit = state["visible"] and shines is not False
        _show(self._particles, self.is_lit)
        if shines is not None:
            self._kit.lighting.set_input(self.body, "lit", (float(shines),))
        if self._sign:
            self._sign.write(state["text"])
        if travel := state["travel"]:
            self.moving = self.moving or TravelAnimation(self.definition, travel)
            self.moving.travel = travel
        if stance := state["stance"]:
            # A character that comes into view starts out facing the right way, and does not turn.
            self.walking = (was_visible and self.walking) or WalkAnimation(self.definition, stance)
            self.walking.follow(stance, state["shift"])

    def merge_pieces(self) -> None:
        """Merges the pieces, to save draw calls.

        The separate pieces stay, hidden, for picking: a ray can be tested faster against their small bounds.
        """
        for group in (self.body.find("solid"), self.body.find("clear")):
            if group and group.get_num_children() > 1:
                merged = group.copy_to(self.body)
                let_rays_through(merged)
                meshes.merge(merged)
                group.hide()

    def highlight(self, on: bool) -> None:
        self._kit.lighting.set_input(self.node, "highlight", (float(on),))
        self.node.show_through(SEEN) if on else self.node.show(SEEN)  # Drawn over any cached view.
        if self._hotspot and self._hotspot.find("badge"):
            self._hotspot.find("badge").set_scale(1.3 if on else 1)

    def set_interactable(self, is_interactable: bool) -> None:
        """An invisible hotspot must not block clicks while it takes none itself."""
        if self._hotspot:
            _show(self._hotspot, is_interactable)

    def animate(self, elapsed: float) -> bool:
        """Poses the object for this frame. Returns whether it is still moving."""
        kit, name = self._kit, self.definition.name
        travelling = bool(self.moving and self.moving.update(elapsed, kit.tweens.now))
        shift = p3d.Vec3(*self.state["shift"] if self.state else geometry.ORIGIN)
        shift += p3d.Vec3(*kit.tweens.value(name, "offset") or geometry.ORIGIN)
        pose = p3d.TransformState.make_hpr(p3d.Vec3(*kit.tweens.value(name, "turn") or geometry.ORIGIN))
        if self.moving:
            shift += self.moving.slide()
            pose = pose.compose(self.moving.pose())
            if self.moving.travel["is_button"]:
                kit.lighting.set_input(self.body, "glow", (self.moving.progress,))
        if self.walking:
            # A character waits for the player's move to end before turning, so that the turn is seen.
            travelling = self.walking.turn(0 if kit.tweens.is_player_moving else elapsed)
            shift += self.walking.offset(kit.tweens.now)
            pose = self.walking.pose().compose(pose)
        self.node.set_pos(self._home + self.node.get_parent().get_relative_vector(kit.root, shift))
        self.pivot.set_transform(pose)
        self._set_inputs()
        return self._play_clip() or travelling

    def _set_inputs(self) -> None:
        kit = self._kit
        defaults = {f"shader/{name}": (value,) for name, value in kit.game.extensions.shader_inputs.items()}
        for channel, default in {"tint": (0, 0, 0, 0), **defaults}.items():
            value = kit.tweens.value(self.definition.name, channel)
            if value or self.pivot.has_tag(channel):
                self.pivot.set_tag(channel, "set")
                kit.lighting.set_input(self.pivot, channel.removeprefix("shader/"), value or default)
                if channel == "shader/opacity":
                    self.pivot.set_transparency(p3d.TransparencyAttrib.M_alpha)

    def _play_clip(self) -> bool:
        name, loops = self._kit.tweens.value(self.definition.name, "clip") or (self._body.clip, True)
        if not self.walking:
            return self._pose(name, loops)
        # While a character stands, a clip from `animate` replaces its idle clip until that clip ends.
        tweens, own = self._kit.tweens, self.definition.name
        request = tweens.value(own, "clip"), tweens.clip_began(own)
        if name and request[0] and request != self._clip_played and not self.walking.is_walking:
            if self._pose(name, loops):
                return True
            self._clip_played = request
        return self._pose(self.walking.clip, True)

    def _pose(self, name: str, loops: bool) -> bool:
        """Poses the model by this clip. Returns whether the clip is still playing."""
        if self.model and name != self._clip[0]:
            if self._clip[1]:
                self._clip[1].rest()
            self._clip = name, self.model.playback(name)
        if not (playback := self._clip[1]):
            return False
        began = self._kit.tweens.clip_began(self.definition.name)
        seconds_in = (self._kit.tweens.now - (began or 0)) / 1000
        time = seconds_in if loops or began is not None else playback.seconds
        playback.pose(time % playback.seconds if loops and playback.seconds else time)
        return bool(loops or time < playback.seconds)

    def _add_pieces(self) -> None:
        pieces = self._body.pieces
        # If no piece of a light is marked to glow, every piece glows.
        all_glow = self.definition.is_a_light and not any(piece.glow for piece in pieces)
        solid, clear = (self.body.attach_new_node(name) for name in ("solid", "clear"))
        clear.hide(CASTS_SHADOWS)
        for piece in pieces:
            node = meshes.shape(piece.shape)
            node.reparent_to(clear if piece.glow or piece.material.opacity < 1 else solid)
            node.set_pos_hpr_scale(piece.at, piece.rotate, piece.size)
            self._kit.lighting.paint(node, piece, piece.glow or all_glow, self._kit.assets)
            if piece.material.opacity < 1:
                node.set_transparency(p3d.TransparencyAttrib.M_alpha)
                node.set_depth_write(False)
        # Tiled textures are laid on by the vertices' own positions, which must therefore be in metres.
        self.body.flatten_light()

    def _add_model(self) -> None:
        body, spec = self._body, self.definition.spec
        if body.model and not body.node:
            self.model = self._kit.copy_model(body.model, self.body)
            self.model.root.set_scale(spec.size)
        elif body.node and self.model and (original := self.model.nodes.get(body.node.index)):
            # The object's nodes go in above the model's node, which keeps its transform for clips to change.
            rest = _unscaled_transform(original, self.model.root.get_parent())
            self.node.reparent_to(original.get_parent())
            self.node.set_transform(rest)
            holder = self.body.attach_new_node("as exported")
            holder.set_transform(rest.get_inverse())
            original.reparent_to(holder)
        if body.model and spec.color:
            self.body.set_color_scale(self._kit.lighting.working_color(spec.color))

    def _add_sign(self) -> SignText | None:
        if not self._body.sign:
            return None
        half = p3d.Vec3(*self.definition.spec.size) / 2
        low, high = self.body.get_tight_bounds(self.pivot) or (p3d.Point3(-half), p3d.Point3(half))
        holder = _unlit(self.pivot.attach_new_node("sign"))
        holder.set_pos((low.x + high.x) / 2, low.y - 0.003, (low.z + high.z) / 2)
        return SignText(holder, self._body, self._kit.art.typesetter, (high - low).xz)

    def _add_hotspot(self) -> p3d.NodePath:
        spec = self.definition.spec
        hotspot = _unlit(self.body.attach_new_node("hotspot"))
        hotspot.set_scale(spec.size)
        if spec.badge:
            self._kit.art.badge(spec.badge, spec.color).reparent_to(hotspot)
            let_rays_through(hotspot)
        hotspot.attach_new_node(pick_node(p3d.CollisionBox(p3d.Point3(), 0.5, 0.5, 0.5)))
        draw_afresh(hotspot)  # A badge turns to face the view.
        hotspot.stash()
        return hotspot


def _unscaled_transform(node: p3d.NodePath, space: p3d.NodePath) -> p3d.TransformState:
    """The node's transform, less the scale that it has in `space`. That scale would shear a turning node."""
    outer, net, turn = node.get_parent().get_transform(space), node.get_mat(space), p3d.Quat()
    if outer.is_singular():
        return p3d.TransformState.make_pos(node.get_pos())
    p3d.look_at(turn, net.get_row3(1), net.get_row3(2))
    return outer.invert_compose(p3d.TransformState.make_pos_quat_scale(net.get_row3(3), turn, (1, 1, 1)))


def _unlit(node: p3d.NodePath) -> p3d.NodePath:
    node.set_shader_off(1)
    node.set_light_off(1)
    node.set_material_off(1)
    node.hide(CASTS_SHADOWS | REFLECTED)
    return node


def _show(node: p3d.NodePath, shown: bool) -> None:
    """Stashes a node to hide it, so that rays pass through it too."""
    if shown:
        node.unstash()
    else:
        node.stash()
