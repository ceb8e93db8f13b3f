"""Objects are the things in a scene. Each has a look and properties, and may have a kind and parts.

For loading:

- `keys.py` and `appearance.py` have the keys of an object.
- `drafts.py` expands prefabs, parts and copies, and `model_nodes.py` matches objects to a model's nodes.
- `loading.py` and `bodies.py` build the finished objects of `definitions.py`.
- `props.py` builds the models and pieces of things that are not objects.

For play:

- `game_object.py` is a live object, and `lifecycle.py` creates and destroys objects.
- `kinds.py` has the base classes for behaviour, and `systems.py` runs the systems.
- `channels.py` holds what cosmetic actions do to objects, and says where each is drawn.
- `actions.py` has `show`, `hide` and `destroy`.

For renderers, gaze and `check`, `shapes.py` has the shapes' polygons, `surfaces.py` finds the points at which
an object can be seen, and `static_objects.py` finds the objects that never change.
"""

from waypoints.core.extensions import Extensions
from waypoints.features.objects import actions, game_object, keys, lifecycle, loading, systems


def register(extensions: Extensions) -> None:
    extensions.keys["game"].append(keys.GameObjectKeys)
    extensions.keys["scene"].append(keys.SceneObjectKeys)
    extensions.keys["object"].append(keys.ObjectSpec)
    extensions.loaders.append(loading.ObjectLoader)
    extensions.slots.extend(
        [game_object.PROPERTIES, game_object.NOTES, game_object.PLACED, game_object.TRAVELLED]
    )
    extensions.slots.extend([game_object.ROAMED_TO, game_object.STATUS])
    extensions.services.extend([lifecycle.Lifecycle, systems.Systems])
    extensions.actions.include(actions.ACTIONS)
