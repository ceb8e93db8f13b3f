"""Names what is in a glTF file and will not be drawn."""

from collections.abc import Iterator

from waypoints.core.gltf import schema
from waypoints.core.gltf.materials import surface_of
from waypoints.core.gltf.meshes import MAX_UV_SETS
from waypoints.core.gltf.outline import BadModel

_HANDLED = {
    *("EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp", "KHR_draco_mesh_compression"),
    *("KHR_lights_punctual", "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness"),
    *(
        "KHR_materials_transmission",
        "KHR_materials_unlit",
        "KHR_mesh_quantization",
        "KHR_meshopt_compression",
    ),
    "KHR_texture_transform",
    # A file with no fallback for the first two is refused elsewhere. The last two are only metadata.
    *("KHR_texture_basisu", "EXT_texture_avif", "KHR_xmp_json_ld", "KHR_xmp"),
}
_IN_WORDS = {
    "KHR_animation_pointer": "clips that animate materials, lamps or cameras",
    "KHR_materials_anisotropy": "brushed highlights",
    "KHR_materials_clearcoat": "clear coat",
    "KHR_materials_dispersion": "dispersion",
    "KHR_materials_ior": "an index of refraction",
    "KHR_materials_iridescence": "iridescence",
    "KHR_materials_sheen": "sheen",
    "KHR_materials_specular": "the strength and colour of highlights",
    "KHR_materials_variants": "variants of materials",
    "KHR_materials_volume": "the thickness of glass",
}
_MOST_NAMED = 20


def require_readable_pictures(document: schema.Document) -> None:
    for texture in (texture for texture in document.textures if texture.image is None):
        if texture.ktx2 is not None:
            raise BadModel(
                "has KTX2 pictures, which cannot be read. Install Node.js and KTX-Software, and convert it:\n"
                "    npx @gltf-transform/cli ktxdecompress OLD.glb NEW.glb"
            )
        if texture.avif is not None:
            raise BadModel(
                "has AVIF pictures, which cannot be read. Install Node.js, and convert it:\n"
                "    npx @gltf-transform/cli png --formats avif OLD.glb NEW.glb"
            )


def left_out(document: schema.Document) -> Iterator[str]:
    unknown = sorted({*document.extensions_used, *document.extensions_required} - _HANDLED)
    for name in unknown[:_MOST_NAMED]:
        yield f"{_IN_WORDS[name]} ({name})" if name in _IN_WORDS else f"the extension {name[:60]}"
    surfaces = (surface_of(document, index) for index in range(len(document.materials)))
    if any(len(surface.uv_sets) > MAX_UV_SETS for surface in surfaces):
        yield "a third UV map in one material"
    keys = (key for mesh in document.meshes for primitive in mesh.primitives for key in primitive.targets)
    if any(name.startswith(("COLOR", "TEXCOORD")) for key in keys for name in key):
        yield "shape keys that change colours or UVs"
    targets = (channel.target for clip in document.animations for channel in clip.channels)
    shaped = {target.node for target in targets if target.path == "weights"}
    if any(
        node.instances and (node.skin is not None or index in shaped)
        for index, node in enumerate(document.nodes)
    ):
        yield "skins and changing shape keys on instances"
    if len(document.scenes) > 1:
        yield "any scene but its main one"
