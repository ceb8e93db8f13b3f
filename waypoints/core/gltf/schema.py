"""The parts of glTF 2.0's JSON that are read, with their defaults. Each index is checked against its list."""

from collections.abc import Sized
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AliasPath, BaseModel, ConfigDict, Field, NonNegativeInt, ValidationInfo
from pydantic.alias_generators import to_camel


def _index_into(*path: str) -> AfterValidator:
    def check(index: int, info: ValidationInfo) -> int:
        found: Any = info.context
        for key in path:
            found = found.get(key) if isinstance(found, dict) else None
        if not (isinstance(found, Sized) and 0 <= index < len(found)):
            raise ValueError(f"its {path[-1]} have no number {index}")
        return index

    return AfterValidator(check)


def _extension(*path: str, default: object = None) -> Any:
    return Field(default, validation_alias=AliasPath("extensions", *path))


AccessorIndex = Annotated[int, _index_into("accessors")]
ViewIndex = Annotated[int, _index_into("bufferViews")]
BufferIndex = Annotated[int, _index_into("buffers")]
NodeIndex = Annotated[int, _index_into("nodes")]
ImageIndex = Annotated[int, _index_into("images")]
Number = Annotated[float, Field(ge=-1e15, le=1e15)]
Vec2 = tuple[Number, Number]
Vec3 = tuple[Number, Number, Number]
Vec4 = tuple[Number, Number, Number, Number]


class Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class Buffer(Part):
    uri: str | None = None


class Slice(Part):
    buffer: BufferIndex
    byte_offset: NonNegativeInt = 0
    byte_length: NonNegativeInt
    byte_stride: Annotated[int, Field(ge=0, le=256)] = 0


class Meshopt(Slice):
    count: NonNegativeInt
    mode: Literal["ATTRIBUTES", "TRIANGLES", "INDICES"]
    filter: Literal["NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"] = "NONE"


class BufferView(Slice):
    meshopt: Meshopt | None = _extension("EXT_meshopt_compression")
    newer_meshopt: Meshopt | None = _extension("KHR_meshopt_compression")


class SparseValues(Part):
    buffer_view: ViewIndex
    byte_offset: NonNegativeInt = 0


class SparseIndices(SparseValues):
    component_type: Literal[5121, 5123, 5125]


class Sparse(Part):
    count: NonNegativeInt
    indices: SparseIndices
    values: SparseValues


class Accessor(Part):
    buffer_view: ViewIndex | None = None
    byte_offset: NonNegativeInt = 0
    component_type: Literal[5120, 5121, 5122, 5123, 5125, 5126]
    normalized: bool = False
    count: NonNegativeInt
    type: Literal["SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"]
    min: list[float] = []
    max: list[float] = []
    sparse: Sparse | None = None


class Image(Part):
    uri: str | None = None
    buffer_view: ViewIndex | None = None


class Sampler(Part):
    mag_filter: Any = None
    min_filter: Any = None
    wrap_s: Any = None
    wrap_t: Any = None


class Texture(Part):
    sampler: Annotated[int, _index_into("samplers")] | None = None
    source: ImageIndex | None = None
    webp: ImageIndex | None = _extension("EXT_texture_webp", "source")
    ktx2: ImageIndex | None = _extension("KHR_texture_basisu", "source")
    avif: ImageIndex | None = _extension("EXT_texture_avif", "source")

    @property
    def image(self) -> int | None:
        """The index of the texture's picture, in a format that can be read."""
        return self.source if self.webp is None else self.webp


class TextureTransform(Part):
    offset: Vec2 = (0, 0)
    rotation: Number = 0
    scale: Vec2 = (1, 1)
    tex_coord: NonNegativeInt | None = None


class TextureInfo(Part):
    index: Annotated[int, _index_into("textures")]
    tex_coord: NonNegativeInt = 0
    scale: Number = 1
    strength: Number = 1
    transform: TextureTransform = _extension("KHR_texture_transform", default=TextureTransform())


class MetallicRoughness(Part):
    base_color_factor: Vec4 = (1, 1, 1, 1)
    base_color_texture: TextureInfo | None = None
    metallic_factor: Number = 1
    roughness_factor: Number = 1
    metallic_roughness_texture: TextureInfo | None = None


class SpecularGlossiness(Part):
    diffuse_factor: Vec4 = (1, 1, 1, 1)
    diffuse_texture: TextureInfo | None = None
    specular_factor: Vec3 = (1, 1, 1)
    glossiness_factor: Number = 1
    specular_glossiness_texture: TextureInfo | None = None


class Transmission(Part):
    transmission_factor: Number = 0
    transmission_texture: TextureInfo | None = None


class Material(Part):
    pbr_metallic_roughness: MetallicRoughness = MetallicRoughness()
    normal_texture: TextureInfo | None = None
    occlusion_texture: TextureInfo | None = None
    emissive_texture: TextureInfo | None = None
    emissive_factor: Vec3 = (0, 0, 0)
    alpha_mode: Literal["OPAQUE", "MASK", "BLEND"] = "OPAQUE"
    alpha_cutoff: Number = 0.5
    double_sided: bool = False
    unlit: Part | None = _extension("KHR_materials_unlit")
    emissive_strength: Number = _extension("KHR_materials_emissive_strength", "emissiveStrength", default=1)
    specular_glossiness: SpecularGlossiness | None = _extension("KHR_materials_pbrSpecularGlossiness")
    transmission: Transmission = _extension("KHR_materials_transmission", default=Transmission())


class Draco(Part):
    buffer_view: ViewIndex
    attributes: dict[str, NonNegativeInt]


class Primitive(Part):
    attributes: dict[str, AccessorIndex]
    indices: AccessorIndex | None = None
    material: Annotated[int, _index_into("materials")] | None = None
    mode: Literal[0, 1, 2, 3, 4, 5, 6] = 4
    targets: list[dict[str, AccessorIndex]] = []
    draco: Draco | None = _extension("KHR_draco_mesh_compression")


class Mesh(Part):
    primitives: list[Primitive]
    weights: list[Number] = []


class Spot(Part):
    inner_cone_angle: Number = 0
    outer_cone_angle: Number = 0.7853981633974483


class Light(Part):
    type: Literal["directional", "point", "spot"]
    color: Vec3 = (1, 1, 1)
    intensity: Number = 1
    range: Number | None = None
    spot: Spot = Spot()


class Node(Part):
    name: str | None = None
    children: list[NodeIndex] = []
    mesh: Annotated[int, _index_into("meshes")] | None = None
    skin: Annotated[int, _index_into("skins")] | None = None
    camera: Any = None
    matrix: Annotated[list[Number], Field(min_length=16, max_length=16)] | None = None
    translation: Vec3 = (0, 0, 0)
    rotation: Vec4 = (0, 0, 0, 1)
    scale: Vec3 = (1, 1, 1)
    weights: list[Number] = []
    light: Annotated[int, _index_into("extensions", "KHR_lights_punctual", "lights")] | None = _extension(
        "KHR_lights_punctual", "light"
    )
    instances: dict[str, AccessorIndex] | None = _extension("EXT_mesh_gpu_instancing", "attributes")


class Skin(Part):
    joints: Annotated[list[NodeIndex], Field(min_length=1)]
    inverse_bind_matrices: AccessorIndex | None = None


class ChannelTarget(Part):
    node: NodeIndex | None = None
    path: str


class AnimationChannel(Part):
    sampler: NonNegativeInt
    target: ChannelTarget


class AnimationSampler(Part):
    input: AccessorIndex
    output: AccessorIndex
    interpolation: Literal["LINEAR", "STEP", "CUBICSPLINE"] = "LINEAR"


class Animation(Part):
    name: str | None = None
    channels: list[AnimationChannel]
    samplers: list[AnimationSampler]


class Scene(Part):
    nodes: list[NodeIndex] = []


class Document(Part):
    extensions_used: list[str] = []
    extensions_required: list[str] = []
    scene: Annotated[int, _index_into("scenes")] = 0
    scenes: list[Scene] = []
    nodes: list[Node] = []
    meshes: list[Mesh] = []
    skins: list[Skin] = []
    animations: list[Animation] = []
    materials: list[Material] = []
    textures: list[Texture] = []
    samplers: list[Sampler] = []
    images: list[Image] = []
    accessors: list[Accessor] = []
    buffer_views: list[BufferView] = []
    buffers: list[Buffer] = []
    lights: list[Light] = _extension("KHR_lights_punctual", "lights", default=[])
