"""Loads glTF models."""

from pathlib import Path

import gltf
from panda3d import core as p3d

from fsm import RunError
from fsm.source.nodes import Place


def load_model(path: Path, named_at: Place, *, linear_light: bool) -> p3d.NodePath:
    # Not through Panda3D's generic loader, which may pick another importer and leave the model on its side.
    settings = gltf.GltfSettings(no_srgb=not linear_light)
    try:
        model = p3d.NodePath(gltf.load_model(p3d.Filename.from_os_specific(str(path)), settings))
    except Exception as error:
        raise RunError(
            f"{path.name} cannot be loaded ({type(error).__name__}: {error}).", named_at
        ) from error
    for node in (model, *model.find_all_matches("**")):
        node.clear_light()  # A file's own lamps are in physical units, and would white everything out.
    for material in model.find_all_materials():
        material.set_metallic(0)  # Metal with nothing to reflect is black.
    return model
