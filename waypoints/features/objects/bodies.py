"""Builds an object's `Body`: its position, its bounding box, and what is seen and heard of it."""

from fsm import Scope
from waypoints.core.assets import to_image
from waypoints.core.geometry import ORIGIN, Box, Frame, enclosing
from waypoints.core.gltf.outline import find_clip
from waypoints.core.loading.loader import attempt, validated
from waypoints.features.objects.appearance import Material, Piece, Sign
from waypoints.features.objects.definitions import Body, ObjectDefinition
from waypoints.features.objects.drafts import ObjectDraft
from waypoints.features.objects.keys import ObjectSpec, PieceSpec
from waypoints.features.objects.particles import read_particles
from waypoints.features.scenes.keys import Loop

_PLAIN = Material(color=(0.72, 0.7, 0.66))


def build_body(draft: ObjectDraft, owner: ObjectDefinition | None, scope: Scope) -> Body:
    spec: ObjectSpec = draft.spec
    node = draft.node
    if spec.shape and spec.model is not None:
        scope.problems.error(spec.model.place, "An object has a 'shape' or a 'model', not both.")
    surfaced = [key for key in ("material", "texture", "glow") if getattr(spec, key)]
    if surfaced and draft.model and not (spec.pieces or spec.shape):
        message = f"A model has its own surfaces, so '{surfaced[0]}' would do nothing. 'color' can tint them."
        scope.problems.error(spec.written_at, message)
    own = [spec.model_copy(update={"at": ORIGIN, "rotate": ORIGIN})] if spec.shape else []
    pieces = tuple(build_piece(found, spec, scope) for found in (*own, *spec.pieces))
    base = owner.body.frame if owner else Frame()
    frame = base.child(spec.at, spec.rotate)
    model_frame = frame.scaled(spec.size)
    boxes = [frame.child(piece.at, piece.rotate).box(piece.size) for piece in pieces]
    if node:
        if placed := {"at", "size", "rotate", "shape", "model"} & spec.model_fields_set:
            scope.problems.error(
                spec.written_at, f"This is the node '{node.label}', so it cannot have '{min(placed)}'."
            )
        base, model_frame = Frame(), owner.body.model_frame if owner else Frame()
        frame = model_frame.inner(node.frame).unscaled()
        boxes = [model_frame.around(node.box)] if node.box else [Box(frame.origin, (0.25, 0.25, 0.25))]
    elif draft.model and (box := draft.model.box()):
        boxes.append(model_frame.around(box))
    return Body(
        base=base,
        frame=frame,
        box=enclosing(boxes) or frame.box(spec.size),
        pieces=pieces,
        model=draft.model,
        model_frame=model_frame,
        node=node,
        particles=tuple(filter(None, (attempt(read_particles, it, scope) for it in spec.particles))),
        sign=validated(Sign, spec.text, scope),
        loop=validated(Loop, spec.sound, scope),
        clip=attempt(lambda written, _: find_clip(draft.model, written), spec.clip, scope) or "",
    )


def build_piece(spec: PieceSpec, whole: PieceSpec, scope: Scope) -> Piece:
    """Builds a piece. If it says nothing of its surface, it takes the surface of the `whole` object."""
    surface = spec if spec.material or spec.color or spec.texture else whole
    material: Material = (
        attempt(lambda name, _: scope.meaning("material", name), surface.material, scope) or _PLAIN
    )
    if texture := attempt(to_image, surface.texture, scope):
        material = material.model_copy(
            update={"texture": texture, "normal_map": None, "tile": None, "color": (1, 1, 1)}
        )
    color = surface.color or material.color
    return Piece(spec.shape or "box", spec.at, spec.size, spec.rotate, color, material, spec.glow)
