"""Matches what a scene's YAML writes with the nodes of a glTF file."""

from collections.abc import Mapping

from fsm.source.nodes import Map, Node, Place, Text, fold
from fsm.source.problems import Invalid, Problems, suggest
from fsm.source.scalars import Name
from waypoints.game.gltf import GltfFile, GltfNode, name_for
from waypoints.game.spec import SceneSpec, WaypointSpec


def find_node(model: GltfFile | None, reference: Text) -> GltfNode:
    if model is None:
        raise Invalid("'node' needs a 'model', on the scene or on the object's owner.", reference.place)
    nodes = {node.name: node for node in reversed(list(model.nodes.values())) if not node.is_bone}
    if (name := name_for(reference)) not in nodes:
        raise Invalid(
            f"{model.path.name} has no node called '{reference}'.{suggest(name, nodes)}", reference.place
        )
    return nodes[name]


def name_at(node: GltfNode, place: Place) -> Name:
    name = Name(node.name, place)
    name.typed = node.label
    return name


def scene_objects(
    model: GltfFile, written: Mapping[Name, Node], place: Place, problems: Problems
) -> list[tuple[Name, Node, GltfNode | None]]:
    """The model's meshes, lamps and rigs, parents first, with what the YAML adds; then its other objects."""
    claims: dict[int, tuple[Name, Node]] = {}
    others: list[tuple[Name, Node, GltfNode | None]] = []
    for bare, node in written.items():
        keys = {fold(key): value for key, value in node.items()} if isinstance(node, Map) else {}
        # With no place, look or kind of its own, it can only have been meant for a node.
        stands_alone = not keys.keys().isdisjoint({"at", "shape", "model", "pieces", "use", "cap"})
        may_be_logic = fold(str(keys.get("kind"))) not in ("none", "door", "mover", "button", "light")
        reference = keys.get("node", bare)
        try:
            if (
                stands_alone
                and "node" not in keys
                and bare not in {found.name for found in model.nodes.values()}
            ):
                others.append((bare, node, None))
            elif isinstance(reference, Text):
                claims[find_node(model, reference).index] = bare, node
        except Invalid as error:
            others.append((bare, node, None))
            if "node" in keys or not may_be_logic:
                hint = "" if "node" in keys else " If it is not meant to be one, give it an 'at'."
                problems.error(error.place or place, error.message + hint)
    taken, found = set(written), []
    for gltf in model.nodes.values():
        if gltf.index in claims:
            found.append((*claims[gltf.index], gltf))
        elif gltf.box or gltf.is_rig or (gltf.light and not gltf.light.is_sun):
            name = name_at(gltf, place)
            if name in taken:  # Two nodes may share a name.
                name = Name(f"{name}_{gltf.index}", place)
                name.typed = gltf.label
            taken.add(name)
            found.append((name, Map((), place), gltf))
    return [*found, *others]


def scene_waypoints(
    model: GltfFile, spec: SceneSpec, claimed: set[int], problems: Problems
) -> tuple[dict[Name, WaypointSpec], dict[str, GltfNode]]:
    """The YAML's waypoints and the model's other empties; and the node of each that has one."""
    waypoints, nodes = dict(spec.waypoints), {}
    for bare, waypoint in waypoints.items():
        if waypoint.node is not None or "at" not in waypoint.model_fields_set:
            with problems.at(bare.place):
                nodes[str(bare)] = find_node(model, waypoint.node or bare)
    claimed = claimed | {node.index for node in nodes.values()}
    for node in model.nodes.values():
        if node.is_empty and node.index not in claimed and node.name not in waypoints:
            assert spec.model is not None
            waypoints[name_at(node, spec.model.place)] = WaypointSpec()
            nodes[node.name] = node
    return waypoints, nodes
