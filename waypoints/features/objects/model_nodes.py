"""Matches the objects that a scene's YAML writes with the nodes of its glTF model."""

from collections.abc import Mapping

from fsm import Invalid, Map, Node, Problems, SourceLocation, Text, fold
from fsm.source.problems import suggest
from fsm.source.scalars import Name
from waypoints.core.gltf.outline import GltfFile, GltfNode, name_for


def find_node(model: GltfFile | None, reference: Text) -> GltfNode:
    if model is None:
        raise Invalid("'node' needs a 'model', on the scene or on the object's owner.", reference.place)
    # "Door.A" and "Door A" share a name. The node that is spelt like the reference wins, or else the first.
    by_rank = sorted(model.nodes.values(), key=lambda node: node.label != reference)
    nodes = {node.name: node for node in reversed(by_rank) if not node.is_bone}
    if (name := name_for(reference)) not in nodes:
        raise Invalid(
            f"{model.path.name} has no node called '{reference}'.{suggest(name, nodes)}", reference.place
        )
    return nodes[name]


def name_at(node: GltfNode, place: SourceLocation) -> Name:
    name = Name(node.name, place)
    name.typed = node.label
    return name


def scene_objects(
    model: GltfFile, written: Mapping[Name, Node], place: SourceLocation, problems: Problems
) -> list[tuple[Name, Node, GltfNode | None]]:
    """The model's objects, parents first, with what the YAML adds; then the YAML's other objects."""
    claims: dict[int, tuple[Name, Node]] = {}
    others: list[tuple[Name, Node, GltfNode | None]] = []
    node_names = {found.name for found in model.nodes.values()}
    for bare, node in written.items():
        keys = {fold(key): value for key, value in node.items()} if isinstance(node, Map) else {}
        # An object with no place, look or logical kind of its own must have been meant for a node.
        stands_alone = not keys.keys().isdisjoint({"at", "shape", "model", "pieces", "use", "cap"})
        may_be_logic = fold(str(keys.get("kind"))) not in ("none", "door", "mover", "button", "light")
        reference = keys.get("node", bare)
        try:
            if stands_alone and "node" not in keys and bare not in node_names:
                others.append((bare, node, None))
            elif isinstance(reference, Text):
                gltf = find_node(model, reference)
                claims[gltf.index] = bare, node
                if gltf.light and gltf.light.is_sun:
                    problems.error(bare.place, "A sun is not an object. Change it with the scene's 'sun'.")
        except Invalid as error:
            others.append((bare, _without_node(node), None))  # Drop `node`, or the mistake is reported twice.
            if "node" in keys or not may_be_logic:
                hint = "" if "node" in keys else " If it is not meant to be one, give it an 'at'."
                problems.error(error.place or place, error.message + hint)
    taken, found = set(written), []
    for gltf in model.nodes.values():
        if gltf.index in claims:
            found.append((*claims[gltf.index], gltf))
        elif _is_an_object(gltf):
            name = name_at(gltf, place)
            if name in taken:  # Two nodes may share a name.
                name = Name(f"{name}_{gltf.index}", place)
                name.typed = gltf.label
            taken.add(name)
            found.append((name, Map((), place), gltf))
    return [*found, *others]


def _without_node(written: Node) -> Node:
    return written.separate("node")[1] if isinstance(written, Map) else written


def _is_an_object(node: GltfNode) -> bool:
    if node.light:
        return not node.light.is_sun
    return bool(node.box or node.is_rig or (node.is_animated and not (node.is_empty or node.is_bone)))
