"""Draws an item, small in the inventory or large in the hand, and a floor plan with its places."""

from collections.abc import Sequence

from panda3d import core as p3d

from waypoints.features.inventory.loading import SIDES, Item
from waypoints.frontends.panda import meshes
from waypoints.frontends.panda.interface.blocks import NOTHING, Block, layered, shape
from waypoints.frontends.panda.interface.canvas import Canvas, Drag, Panel
from waypoints.frontends.panda.scene.artwork import lit_by_itself
from waypoints.presenter.messages import Message, Spot, Target

_ICON = 0.1
_DEGREES_A_UNIT = 220
_SPOT = 0.075
_BLANK_BACK = (0.8, 0.77, 0.7, 1)


class HeldItem:
    """An item's nodes, which fit in a ball of the given size however they are turned."""

    def __init__(self, canvas: Canvas, parent: p3d.NodePath, item: Item, size: float) -> None:
        self._root = root = parent.attach_new_node("item")
        # The interface ignores depth, and a model needs it. An unseen card resets the depth behind the item.
        backing = meshes.picture_card(size * 2, size * 2)
        backing.reparent_to(root)
        backing.set_y(size * 0.55)
        backing.set_attrib(p3d.ColorWriteAttrib.make(p3d.ColorWriteAttrib.C_off))
        backing.set_attrib(p3d.DepthTestAttrib.make(p3d.RenderAttrib.M_always))
        root.set_depth_write(True)
        root.set_depth_test(True)
        self._tipped = (lit_by_itself(root) if item.prop else root).attach_new_node("tipped")
        self._turned = self._tipped.attach_new_node("turned")
        self._look = look = canvas.art.prop(item.prop) if item.prop else _two_sided(canvas, item)
        look.reparent_to(self._turned)
        low, high = look.get_tight_bounds(look) or (p3d.Point3(-1), p3d.Point3(1))
        self._middle, self._half = low + (high - low) / 2, (high - low) / 2
        look.set_scale(scale := size / max((high - low).length(), 1e-4))
        look.set_pos(-self._middle * scale)
        self._markers: list[tuple[p3d.NodePath, p3d.Point3]] = []

    def add_marker(self, marker: Block, spot: Spot) -> None:
        side = p3d.Vec3(*SIDES[spot["side"]])
        side.componentwise_mult(self._half)
        holder = self._root.get_parent().attach_new_node("marker")
        marker.draw(holder)
        self._markers.append(
            (holder, p3d.Point3(*spot["at"]) if spot["at"] else p3d.Point3(self._middle + side))
        )

    def turn(self, heading: float, pitch: float) -> None:
        self._turned.set_h(heading)
        self._tipped.set_p(pitch)
        for holder, point in self._markers:
            x, _, z = self._root.get_relative_point(self._look, point)
            holder.set_pos(x, 0, z)


def _two_sided(canvas: Canvas, item: Item) -> p3d.NodePath:
    node, front, back = (
        p3d.NodePath("two sides"),
        canvas.art.picture(item.picture),
        canvas.art.picture(item.back),
    )
    shape = front.get_x_size() / front.get_y_size() if front else 1
    for heading, texture in ((0, front), (180, back)):
        side = meshes.picture_card(shape, 1)
        side.reparent_to(node)
        side.set_h(heading)
        if texture:
            side.set_texture(texture)
        else:
            side.set_color(_BLANK_BACK)
    return node


def item_icon(canvas: Canvas, name: str) -> Block:
    item = canvas.art.game.items[name]
    if item.prop:
        return Block(_ICON, _ICON, lambda parent: HeldItem(canvas, parent, item, _ICON * 1.3).turn(-20, 15))
    if not item.picture:
        return NOTHING
    return Block(
        _ICON,
        _ICON,
        lambda parent: canvas.picture(canvas.art.picture(item.picture), _ICON, _ICON).draw(parent),
    )


def item_in_hand(
    canvas: Canvas, name: str, spots: Sequence[Spot], size: float, shown: list[HeldItem]
) -> Block:
    """Drawing the block adds its `HeldItem` to `shown`, so that the item can be turned with no new layout."""

    def draw(parent: p3d.NodePath) -> None:
        shown.append(held := HeldItem(canvas, parent, canvas.art.game.items[name], size))
        for spot in spots:
            held.add_marker(_marker(canvas, spot, is_labelled=True), spot)

    def grab(start: p3d.Point2) -> Drag:
        def drag(now: p3d.Point2) -> Message | None:
            nonlocal start
            moved, start = (now - start) * _DEGREES_A_UNIT, now
            return ["turn over", moved.x, -moved.y] if moved.length() else None

        return drag

    return canvas.handle(Block(size, size, draw), grab)


def floor_plan(canvas: Canvas, file: str, spots: Sequence[Spot], width: float, height: float) -> Block:
    """A place's name is left off if it would cover an earlier name. The list beside the plan has them all."""
    if (texture := canvas.art.picture_named(file)) is None:
        return NOTHING
    picture = canvas.picture(texture, width, height)
    scale = picture.width / texture.get_orig_file_x_size()

    def draw(parent: p3d.NodePath) -> None:
        picture.draw(parent)
        places = [
            (x * scale - picture.width / 2, picture.height / 2 - y * scale)
            for x, y in (it["at"] or (0, 0) for it in spots)
        ]
        labelled: list[tuple[float, float, float]] = []
        for spot, (x, z) in sorted(zip(spots, places, strict=True), key=lambda pair: bool(pair[0]["name"])):
            half = _label(canvas, spot).width / 2
            has_room = all(
                abs(x - at) > half + other or abs(z - up) > 2 * _SPOT for at, up, other in labelled
            )
            labelled += [(x, z, half)] * has_room
            _marker(canvas, spot, is_labelled=has_room).draw_at(parent, x, z)

    return picture._replace(draw=draw)


def _label(canvas: Canvas, spot: Spot) -> Block:
    target = Target("button", spot["name"]) if spot["name"] else None
    return canvas.panel(spot["label"], canvas.styles.label._replace(size=0.046), 0.6, target)


def _marker(canvas: Canvas, spot: Spot, *, is_labelled: bool) -> Block:
    """A dot, with its name under it. The player's own place is filled in."""
    styles = canvas.styles

    def draw(parent: p3d.NodePath) -> None:
        rings = ((_SPOT / 2 + 0.006, styles.well), (_SPOT / 2, styles.accent))
        layered(*(shape(meshes.disc(0, radius), color) for radius, color in rings)).draw(parent)
        if spot["name"]:
            inside, style = meshes.disc(0, _SPOT / 2 - 0.011), styles.button
            shape(inside, style.paper).draw(parent)
            canvas.panels.append(
                Panel(
                    parent,
                    _SPOT,
                    _SPOT,
                    Target("button", spot["name"]),
                    style,
                    inside,
                    p3d.NodePath("no text"),
                )
            )
        if is_labelled:
            (label := _label(canvas, spot)).draw_at(parent, 0, -(_SPOT + label.height) / 2 - 0.012)

    return Block(_SPOT, _SPOT, draw)
