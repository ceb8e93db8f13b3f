#version 120
// GLSL 1.20, the most that macOS gives beside fixed-function drawing. Light is linear, and is written as sRGB.
// `lighting.py` defines MODEL, LAMPS, SHADOWED_LAMPS, FINE_DETAIL and the sizes of the shadow maps.
DEFINITIONS

uniform struct { vec4 baseColor; vec4 emission; float roughness; float metallic; } p3d_Material;
uniform vec4 p3d_ColorScale;
uniform sampler2D p3d_TextureModulate;
#if MODEL
uniform sampler2D finish_map, normal_map, occlusion_map, emission_map, transmission_map;
uniform vec4 map_placements[10];  // For each of those: a matrix, then its offset, its UV set and whether it is used.
uniform vec4 specular;            // The colour, and whether the material is specular-glossiness.
uniform vec4 strengths;           // Of the normal map, occlusion and transmission; and whether it is unlit.
uniform vec2 coverage;            // Whether alpha is blended, and the alpha below which nothing is drawn.
varying vec4 map_uvs;
#else
uniform sampler2D p3d_TextureNormal;
uniform vec2 finish;              // Repeats of the texture in a metre (0: use the mesh's), and whether it glows.
#endif

uniform vec3 ambient;
uniform vec4 fog;                 // The colour, and one over its distance.
uniform vec3 sun_color;
uniform vec3 to_sun;
uniform mat4 sun_view;            // From the world into the sun's shadow map.
uniform sampler2DShadow sun_shadows;
uniform vec4 lamp_places[LAMPS];  // The position, and the range.
uniform vec4 lamp_colors[LAMPS];
uniform vec4 lamp_cones[LAMPS];
#if SHADOWED_LAMPS
uniform sampler2DShadow lamp_shadows;  // A row for each lamp, and a column for each face of its cube.
#endif

uniform vec4 tint;
uniform float lit;
uniform float glow;
uniform float opacity;
uniform float highlight;

varying vec3 position;
varying vec3 to_eye;
varying vec3 normal;
varying vec3 local_position;
varying vec3 local_normal;
varying vec4 color;
varying vec2 mesh_uv;

struct Surface {
    vec4 color;
    vec3 emission;
    vec3 bump;
    vec2 bump_uv;
    float roughness, metal, occlusion, transmission, unlit;
};

#if MODEL
vec2 map_place(vec4 matrix, vec4 offset) {
    vec2 uv = mix(map_uvs.xy, map_uvs.zw, offset.z);
    return vec2(dot(matrix.xy, uv) + offset.x, 1.0 - dot(matrix.zw, uv) - offset.y);
}

#define PLACE(n) map_place(map_placements[2 * n], map_placements[2 * n + 1])
#define READ(map, n) (map_placements[2 * n + 1].w > 0.0 ? texture2D(map, PLACE(n)) : vec4(1.0))

Surface surface_here(vec4 base) {
    Surface it;
    it.color = base * texture2D(p3d_TextureModulate, mesh_uv);
    if (it.color.a < coverage.y) discard;
    it.color.a = mix(1.0, it.color.a, coverage.x);
    vec4 finish = READ(finish_map, 0);
    it.roughness = p3d_Material.roughness * finish.g;
    it.metal = p3d_Material.metallic * finish.b;
    if (specular.a > 0.0) {
        // What reflects more than the 4% of ordinary materials is taken to be partly metal.
        vec3 reflected = specular.rgb * finish.rgb;
        float strongest = max(reflected.r, max(reflected.g, reflected.b));
        it.roughness = 1.0 - (1.0 - p3d_Material.roughness) * finish.a;
        it.color.rgb = it.color.rgb * (1.0 - strongest) / 0.96 + max(reflected - 0.04, 0.0) / 0.96;
        it.metal = clamp((strongest - 0.04) / max(max(it.color.r, max(it.color.g, it.color.b)) - 0.04, 0.001), 0.0, 1.0);
    }
    it.bump_uv = PLACE(1);
    it.bump = (READ(normal_map, 1).xyz * 2.0 - 1.0) * vec3(vec2(strengths.x * map_placements[3].w), 1.0);
    it.occlusion = mix(1.0, READ(occlusion_map, 2).r, strengths.y);
    it.emission = p3d_Material.emission.rgb * READ(emission_map, 3).rgb;
    it.transmission = strengths.z * READ(transmission_map, 4).r * (1.0 - it.metal);
    it.unlit = strengths.w;
    return it;
}
#else
vec2 texture_place() {
    vec3 facing = abs(local_normal) * vec3(1.0, 1.01, 1.02);  // So that a face at 45 degrees does not flicker.
    vec3 way = sign(local_normal);  // So that no face has the picture mirrored.
    vec2 side = vec2(facing.x > facing.y ? way.x * local_position.y : -way.y * local_position.x, local_position.z);
    vec2 metres = facing.z > max(facing.x, facing.y) ? vec2(local_position.x, way.z * local_position.y) : side;
    return finish.x > 0.0 ? metres * finish.x : mesh_uv;
}

Surface surface_here(vec4 base) {
    vec2 uv = texture_place();
    vec4 color = base * texture2D(p3d_TextureModulate, uv);
    vec3 bump = texture2D(p3d_TextureNormal, uv).xyz * 2.0 - 1.0;
    return Surface(color, color.rgb * finish.y, bump, uv, p3d_Material.roughness, p3d_Material.metallic, 1.0, 0.0, 0.0);
}
#endif

// The tangents come from how the texture runs across the screen, so no mesh needs any.
vec3 bumped(vec3 n, vec2 uv, vec3 bump) {
    vec3 across = cross(dFdy(position), n), up = cross(n, dFdx(position));
    vec3 tangent = across * dFdx(uv).x + up * dFdy(uv).x, binormal = across * dFdx(uv).y + up * dFdy(uv).y;
    float scale = inversesqrt(max(max(dot(tangent, tangent), dot(binormal, binormal)), 1e-30));
    return normalize((tangent * bump.x + binormal * bump.y) * scale + n * bump.z);
}

float unshadowed(sampler2DShadow map, vec3 place, vec2 texel) {
#if FINE_DETAIL
    vec3 a = vec3(texel * vec2(1.1, 0.4), 0.0), b = vec3(texel * vec2(-0.4, 1.1), 0.0);
    return (shadow2D(map, place + a).r + shadow2D(map, place - a).r
          + shadow2D(map, place + b).r + shadow2D(map, place - b).r) / 4.0;
#else
    return shadow2D(map, place).r;
#endif
}

#if SHADOWED_LAMPS
float lamp_reaches(float row, vec3 way, float range) {
    vec3 size = abs(way), side = sign(way);
    vec4 face = size.x >= max(size.y, size.z) ? vec4(-side.x * way.y, way.z, size.x, 0.5 - side.x / 2.0)
              : size.y >= size.z              ? vec4(side.y * way.x, way.z, size.y, 2.5 - side.y / 2.0)
                                              : vec4(way.x, -side.z * way.y, size.z, 4.5 - side.z / 2.0);
    vec2 tiles = vec2(6.0, float(SHADOWED_LAMPS));
    vec2 uv = (face.xy / (face.z * LAMP_SPREAD) * 0.5 + 0.5 + vec2(face.w, row)) / tiles;
    float depth = range * (face.z - LAMP_NEAR) / (face.z * (range - LAMP_NEAR));
    return unshadowed(lamp_shadows, vec3(uv, depth), 1.0 / (tiles * LAMP_PIXELS));
}
#endif

// Diffuse light, then the highlight.
vec2 shade(vec3 n, vec3 to_light, vec3 view, float sharpness) {
    float facing = max(dot(n, to_light), 0.0);
#if FINE_DETAIL
    return vec2(facing, facing * pow(max(dot(n, normalize(to_light + view)), 0.0), sharpness) * (sharpness + 8.0) / 8.0);
#else
    return vec2(facing, 0.0);
#endif
}

vec3 to_srgb(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

void main() {
    vec4 base = vec4(mix(p3d_Material.baseColor.rgb, tint.rgb, tint.a), p3d_Material.baseColor.a);
    Surface it = surface_here(base * p3d_ColorScale * color);
    vec3 albedo = it.color.rgb;
    float sharpness = 2.0 / max(pow(it.roughness, 4.0), 0.004);
    vec3 view = normalize(to_eye), flat_normal = cross(dFdx(position), dFdy(position));
    // The side that is seen is the lit one. `gl_FrontFacing` cannot tell which that is on a mirrored mesh.
    flat_normal = faceforward(flat_normal, -view, flat_normal);
    vec3 smooth_normal = normalize(dot(normal, normal) > 0.0 ? faceforward(normal, -flat_normal, normal) : flat_normal);
#if FINE_DETAIL
    vec3 n = bumped(smooth_normal, it.bump_uv, it.bump);
#else
    vec3 n = smooth_normal;
#endif

    // Ambient light comes mostly from above and one side, so that the faces of a box differ.
    vec3 diffuse = ambient * it.occlusion * (0.85 + 0.4 * dot(n, vec3(0.3, -0.5, 0.8))), shine = vec3(0.0);
    if (dot(sun_color, sun_color) > 0.0) {
        vec3 place = (sun_view * vec4(position + smooth_normal * SUN_TEXEL * 2.0, 1.0)).xyz;
        bool mapped = all(lessThan(abs(place - 0.5), vec3(0.499)));
        vec2 amount = shade(n, to_sun, view, sharpness) * (mapped ? unshadowed(sun_shadows, place, vec2(1.0 / SUN_PIXELS)) : 1.0);
        diffuse += sun_color * amount.x;
        shine += sun_color * amount.y;
    }
    for (int i = 0; i < LAMPS; ++i) {
        vec3 way = lamp_places[i].xyz - position;
        float span = length(way) + 0.001, range = lamp_places[i].w;
        if (span >= range) continue;
        float reach = 1.0 - span / range, direct = 1.0;
#if SHADOWED_LAMPS
        if (i < SHADOWED_LAMPS) {
            direct = lamp_reaches(float(i), smooth_normal * (0.008 + span * 4.5 / LAMP_PIXELS) - way, range);
        }
#endif
        float beam = clamp(dot(lamp_cones[i], vec4(-way / span, 1.0)), 0.0, 1.0);
        vec3 arriving = lamp_colors[i].rgb * reach * reach * beam * beam * 2.4;
        vec2 amount = shade(n, way / span, view, sharpness) * direct;
        diffuse += arriving * (0.86 * amount.x + 0.14 * it.occlusion);  // The rest stands for light that bounces.
        shine += arriving * amount.y;
    }

    // Metal has nothing here to mirror, so it shows soft bands of light and dark in their place.
    float mirrored = 0.82 + 0.35 * sin(dot(reflect(-view, n), vec3(3.0, 2.0, 2.5))) * (1.0 - it.roughness);
    shine *= (1.0 - it.roughness * it.roughness) * mix(vec3(0.04), albedo * 0.5, it.metal);
    // Glass is blended over what is behind it. It hides more if it is dark or frosted, or is seen at a slant.
    float slant = pow(1.0 - clamp(dot(n, view), 0.0, 1.0), 4.0);
    float through = it.transmission * dot(albedo, vec3(0.31)) * (1.0 - 0.6 * it.roughness * it.roughness) * (1.0 - slant);
    through *= 1.0 - min(dot(shine, vec3(1.0)), 1.0);
    vec3 light = albedo * diffuse * mix(1.0, mirrored, it.metal) + shine + lit * it.emission;
    // Bright light rolls off instead of clipping. What is unlit keeps the very colours that it was given.
    vec3 added = glow * albedo + highlight * (0.6 * albedo + vec3(0.10, 0.08, 0.03));
    light += added;
    light = mix(min(light, 0.7) + 0.3 * (1.0 - exp(-max(light - 0.7, 0.0) / 0.3)), albedo + added, it.unlit);
    float thickness = length(to_eye) * fog.a;
    light = mix(fog.rgb, light, exp(-thickness * thickness));
    // A little noise hides the bands in dark gradients.
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    gl_FragColor = vec4(to_srgb(max(light, 0.0)) + noise / 255.0, it.color.a * (1.0 - through) * opacity);
}
