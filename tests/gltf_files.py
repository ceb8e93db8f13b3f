"""Writes tiny glTF files. Each pair in `ALIKE` must look the same, by the specification."""

import base64
import io
import json
import math

import DracoPy
import meshopt
import numpy as np
from PIL import Image

from tests.media import picture

COMPONENTS = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
SQUARE = np.float32([[-1, 0, 0], [1, 0, 0], [1, 2, 0], [-1, 2, 0]])
CORNERS = np.float32([[0, 1], [1, 1], [1, 0], [0, 0]])
TRIANGLES = np.uint16([0, 1, 2, 0, 2, 3])
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
QUARTERS = picture([RED, GREEN], [BLUE, WHITE])
NEAREST = {"magFilter": 9728, "minFilter": 9728}


def data_uri(data):
    return f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"


class Gltf:
    def __init__(self):
        self.json, self.data = {"asset": {"version": "2.0"}}, b""

    def add(self, kind, entry):
        self.json.setdefault(kind, []).append(entry)
        return len(self.json[kind]) - 1

    def view(self, data, **more):
        start, self.data = len(self.data), self.data + bytes(data) + bytes(-len(bytes(data)) % 4)
        return self.add(
            "bufferViews", {"buffer": 0, "byteOffset": start, "byteLength": len(bytes(data)), **more}
        )

    def accessor(self, values, *, stored=True, **more):
        rows = np.reshape(values, (len(values), -1))
        rows = rows if rows.dtype.name in COMPONENTS else np.float32(rows)
        entry = {
            "componentType": COMPONENTS[rows.dtype.name],
            "count": len(rows),
            "type": TYPES[rows.shape[1]],
        }
        entry |= {"min": rows.min(0).tolist(), "max": rows.max(0).tolist()}
        return self.add(
            "accessors", entry | ({"bufferView": self.view(rows.tobytes())} if stored else {}) | more
        )

    def texture(self, data=QUARTERS, sampler=NEAREST, **info):
        source = self.add("images", {"bufferView": self.view(data)})
        return {
            "index": self.add("textures", {"source": source, "sampler": self.add("samplers", sampler)}),
            **info,
        }

    def mesh(self, material=None, indices=TRIANGLES, more=(), **attributes):
        """A square. An attribute is its values, or an accessor's number."""
        columns = {"POSITION": SQUARE, "TEXCOORD_0": CORNERS} | attributes
        primitive = {
            "attributes": {
                name: it if isinstance(it, int) else self.accessor(it) for name, it in columns.items()
            },
            "indices": indices if isinstance(indices, int) else self.accessor(indices),
            "material": self.add("materials", material or matt(baseColorTexture=self.texture())),
        }
        return self.add("meshes", {"primitives": [primitive | dict(more)]})

    def clip(self, node, path, values, interpolation="LINEAR", times=(0, 2)):
        sampler = {
            "input": self.accessor(times),
            "output": self.accessor(values),
            "interpolation": interpolation,
        }
        clips = self.json.setdefault("animations", [{"name": "clip", "channels": [], "samplers": []}])
        clips[0]["channels"].append(
            {"sampler": len(clips[0]["samplers"]), "target": {"node": node, "path": path}}
        )
        clips[0]["samplers"].append(sampler)

    def text(self, *nodes):
        inner = {child for node in nodes for child in node.get("children", ())}
        scenes = [{"nodes": [number for number in range(len(nodes)) if number not in inner]}]
        buffers = [{"byteLength": len(self.data), "uri": data_uri(self.data)}]
        return json.dumps(self.json | {"nodes": nodes, "scenes": scenes, "buffers": buffers})


def matt(color=(1, 1, 1, 1), more=(), **pbr):
    return {"pbrMetallicRoughness": {"baseColorFactor": color, "metallicFactor": 0, **pbr}, **dict(more)}


def extended(name, settings):
    return {"extensions": {name: settings}}


def square(make=lambda _: {}, **node):
    """`make` gives the arguments of its mesh."""
    file = Gltf()
    return file.text({"mesh": file.mesh(**make(file)), **node})


def painted(make):
    return square(lambda file: {"material": make(file)})


def grey(level, mode="RGB"):
    Image.new(mode, (2, 2), level).save(encoded := io.BytesIO(), "png")
    return encoded.getvalue()


def sparse(file):
    indices = {"bufferView": file.view(np.uint8([0, 1, 2, 3])), "componentType": 5121}
    changes = {"count": 4, "indices": indices, "values": {"bufferView": file.view(SQUARE)}}
    return {"POSITION": file.accessor(SQUARE, stored=False, sparse=changes)}


def interleaved(file):
    view = file.view(np.hstack([CORNERS, SQUARE]), byteStride=20)
    return {
        "POSITION": file.accessor(SQUARE, stored=False, bufferView=view, byteOffset=8),
        "TEXCOORD_0": file.accessor(CORNERS, stored=False, bufferView=view),
    }


def quantised(file):
    return {
        "POSITION": file.accessor(np.int16(SQUARE * 16000)),
        "TEXCOORD_0": file.accessor(np.uint16(CORNERS * 65535), normalized=True),
    }


def draco(file):
    packed = DracoPy.encode(SQUARE, TRIANGLES.reshape(2, 3).astype("u4"), generic_attributes={7: CORNERS})
    position = DracoPy.decode(packed).get_attribute_by_type(0)["unique_id"]
    settings = {"bufferView": file.view(packed), "attributes": {"POSITION": position, "TEXCOORD_0": 7}}
    lists = {"POSITION": SQUARE, "TEXCOORD_0": CORNERS, "indices": TRIANGLES}
    accessors = {name: file.accessor(values, stored=False) for name, values in lists.items()}
    return accessors | {"more": extended("KHR_draco_mesh_compression", settings)}


def meshopt_packed(file):
    def accessor(values, mode):
        stride = values[0].nbytes
        file.view(meshopt.encode_gltf_buffer(values, mode))
        own = file.json["bufferViews"][-1]
        settings = own | {"byteStride": stride, "count": len(values), "mode": mode}
        view = {"buffer": 0, "byteLength": values.nbytes, **extended("EXT_meshopt_compression", settings)}
        return file.accessor(values, stored=False, bufferView=file.add("bufferViews", view))

    return {"POSITION": accessor(SQUARE, "ATTRIBUTES"), "indices": accessor(TRIANGLES, "TRIANGLES")}


def webp(file):
    Image.open(io.BytesIO(QUARTERS)).save(encoded := io.BytesIO(), "webp", lossless=True)
    info = file.texture(encoded.getvalue())
    texture = file.json["textures"][-1]
    texture |= extended("EXT_texture_webp", {"source": texture.pop("source")})
    return matt(baseColorTexture=info)


QUARTER_TURN = {"offset": [0, 1], "rotation": math.pi / 2, "scale": [1, 0.5]}
TURNED_CORNERS = np.stack([CORNERS[:, 1] / 2, 1 - CORNERS[:, 0]], 1)


def glowing(file, **info):
    return matt((0, 0, 0, 1), {"emissiveFactor": [1, 1, 1], "emissiveTexture": file.texture(**info)})


def shaded(file, **info):
    return glowing(file, **info) | {"occlusionTexture": file.texture()}


PLACEMENTS = [
    {"translation": [-1.5, 0, 0], "rotation": [0, 0, 0.3, math.sqrt(0.91)], "scale": [0.5, 0.8, 1]},
    {"translation": [1.5, 0, 0.5], "rotation": [0, 0.3, 0, math.sqrt(0.91)], "scale": [-0.6, 0.4, 1]},
]


def copies(*, instanced):
    file = Gltf()
    mesh = file.mesh(NORMAL=[[0, 0, 1]] * 4)
    if not instanced:
        return file.text(*({"mesh": mesh, **placement} for placement in PLACEMENTS))
    attributes = {key.upper(): file.accessor([it[key] for it in PLACEMENTS]) for key in PLACEMENTS[0]}
    return file.text({"mesh": mesh, **extended("EXT_mesh_gpu_instancing", {"attributes": attributes})})


def turn(degrees):
    return [0, 0, math.sin(math.radians(degrees / 2)), math.cos(math.radians(degrees / 2))]


def animated(path, values, interpolation="LINEAR", times=(0, 2)):
    file = Gltf()
    file.clip(0, path, values, interpolation, times)
    return file.text({"mesh": file.mesh()})


LEAN = np.float32([[0, 0, 0], [0, 0, 0], [2, 0, 0], [2, 0, 0]])


def shape_key(*clip, **node):
    """Sparse, as Blender writes them."""
    file = Gltf()
    indices = {"bufferView": file.view(np.uint8([2, 3])), "componentType": 5121}
    changes = {"count": 2, "indices": indices, "values": {"bufferView": file.view(LEAN[2:])}}
    mesh = file.mesh(more={"targets": [{"POSITION": file.accessor(LEAN, stored=False, sparse=changes)}]})
    if clip:
        file.clip(0, "weights", *clip)
    return file.text({"mesh": mesh, **node})


def skinned():
    """Two skins under one root, with channels of unequal length. The mesh's own place does not count."""
    file = Gltf()
    weights = file.accessor(np.uint8([[255, 0, 0, 0]] * 4), normalized=True)
    mesh = file.mesh(JOINTS_0=np.uint8([[0, 0, 0, 0]] * 2 + [[1, 0, 0, 0]] * 2), WEIGHTS_0=weights)
    binds = np.float32([np.eye(4), np.eye(4)])
    binds[1, 3, 1] = -2
    for _ in range(2):
        file.add("skins", {"joints": [1, 2], "inverseBindMatrices": file.accessor(binds)})
    file.clip(2, "translation", [[0, 2, 0], [2, 2, 0]])
    file.clip(1, "scale", [[1, 1, 1]] * 3, times=(0, 0.5, 3))
    meshes = ({"mesh": mesh, "skin": skin, "translation": [0, 0, -9]} for skin in (0, 1))
    return file.text({"children": [1, 3, 4]}, {"children": [2]}, {"translation": [0, 2, 0]}, *meshes)


def cut_out(file):
    holes = Image.new("RGBA", (2, 1), (255, 0, 0, 200))
    holes.putpixel((1, 0), (255, 0, 0, 100))
    holes.save(encoded := io.BytesIO(), "png")
    return matt(more={"alphaMode": "MASK"}, baseColorTexture=file.texture(encoded.getvalue()))


def older(**settings):
    return painted(lambda _: extended("KHR_materials_pbrSpecularGlossiness", settings))


PLAIN, LEANING = square(), square(lambda _: {"POSITION": SQUARE + LEAN / 2})
DIM = (0.2158, 0.2158, 0.2158, 1)
"""What 128 of 255 is in linear light."""
ALIKE = {
    "a sparse accessor": (square(sparse), PLAIN),
    "interleaved attributes": (square(interleaved), PLAIN),
    "a strip": (square(lambda _: {"indices": np.uint8([0, 1, 3, 2]), "more": {"mode": 5}}), PLAIN),
    "a fan": (square(lambda _: {"indices": np.uint32([0, 1, 2, 3]), "more": {"mode": 6}}), PLAIN),
    "a loop of lines": (
        square(lambda _: {"indices": np.uint8([0, 1, 2]), "more": {"mode": 2}}),
        square(lambda _: {"indices": np.uint8([0, 1, 1, 2, 2, 0]), "more": {"mode": 1}}),
    ),
    "quantised, in tiny units": (square(quantised, scale=[1 / 16000] * 3), PLAIN),
    "Draco": (square(draco), PLAIN),
    "meshopt": (square(meshopt_packed), PLAIN),
    "WebP": (painted(webp), PLAIN),
    "an attribute of the artist's own": (square(lambda _: {"_PRESSURE": [1, 2, 3, 4]}), PLAIN),
    "a matrix": (
        square(matrix=[0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 1, 1, 0, 1]),
        square(rotation=turn(90), translation=[1, 1, 0]),
    ),
    "instances": (copies(instanced=True), copies(instanced=False)),
    "only the first vertex colours": (
        square(lambda _: {"material": matt(), "COLOR_0": [[1, 0, 0]] * 4, "COLOR_1": [[0, 1, 0]] * 4}),
        painted(lambda _: matt((1, 0, 0, 1))),
    ),
    "a grey picture is sRGB": (
        painted(lambda file: matt(baseColorTexture=file.texture(grey(128, "L")))),
        painted(lambda _: matt(DIM)),
    ),
    "an opaque material ignores alpha": (
        painted(lambda _: matt((1, 0, 0, 0.1))),
        painted(lambda _: matt((1, 0, 0, 1))),
    ),
    "a mask": (
        painted(cut_out),
        square(lambda _: {"material": matt((1, 0, 0, 1)), "POSITION": SQUARE.clip(max=(0, 2, 0))}),
    ),
    "a mirrored picture": (
        square(
            lambda file: {
                "material": matt(baseColorTexture=file.texture(sampler=NEAREST | {"wrapS": 33648})),
                "TEXCOORD_0": CORNERS * np.float32([-1, 1]),
            }
        ),
        PLAIN,
    ),
    "the colour's transform": (
        painted(
            lambda file: matt(
                baseColorTexture=file.texture(**extended("KHR_texture_transform", QUARTER_TURN))
            )
        ),
        square(lambda _: {"TEXCOORD_0": TURNED_CORNERS}),
    ),
    "another map's transform": (
        painted(lambda file: glowing(file, **extended("KHR_texture_transform", QUARTER_TURN))),
        square(lambda file: {"material": glowing(file), "TEXCOORD_0": TURNED_CORNERS}),
    ),
    "a second UV set": (
        square(lambda file: {"material": shaded(file, texCoord=1), "TEXCOORD_1": TURNED_CORNERS}),
        painted(lambda file: shaded(file, **extended("KHR_texture_transform", QUARTER_TURN))),
    ),
    "emissive strength": (
        painted(
            lambda _: matt(
                DIM,
                {
                    "emissiveFactor": [0.1, 0, 0],
                    **extended("KHR_materials_emissive_strength", {"emissiveStrength": 5}),
                },
            )
        ),
        painted(lambda _: matt(DIM, {"emissiveFactor": [0.5, 0, 0]})),
    ),
    "the strength of occlusion": (
        painted(lambda file: matt(DIM, {"occlusionTexture": file.texture(grey(0), strength=0.6)})),
        painted(lambda file: matt(DIM, {"occlusionTexture": file.texture(grey(102, "L"))})),
    ),
    "specular-glossiness paint": (
        older(diffuseFactor=[0.5, 0.1, 0, 1], specularFactor=[0.04] * 3, glossinessFactor=0.6),
        painted(lambda _: matt((0.5, 0.1, 0, 1), roughnessFactor=0.4)),
    ),
    "specular-glossiness metal": (
        older(diffuseFactor=[0, 0, 0, 1], specularFactor=[1, 0.7, 0.3], glossinessFactor=0.6),
        painted(lambda _: matt((1, 0.7, 0.3, 1), metallicFactor=1, roughnessFactor=0.4)),
    ),
    "a shape key at rest": (shape_key(weights=[0.5]), LEANING),
    # The clips are looked at after one second.
    "a shape key between two keys": (shape_key([0, 1]), LEANING),
    "a cubic shape key": (shape_key([9, 0, 1, -1, 0, 9], "CUBICSPLINE"), LEANING),
    "bones between two keys": (skinned(), LEANING),
    "a steady turn": (animated("rotation", [turn(0), turn(160)], times=(0, 4)), square(rotation=turn(40))),
    "a step": (animated("translation", [[1, 0, 0], [0, 0, 0]], "STEP"), square(translation=[1, 0, 0])),
}
