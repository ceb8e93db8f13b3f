// Light is linear, and is written as sRGB.
// A front end defines MODEL, LAMPS, SHADOWED_LAMPS, FINE_DETAIL and the sizes of the maps.

struct Material { vec4 baseColor; vec4 emission; float roughness; float metallic; };
uniform Material p3d_Material;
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
varying vec4 finish;              // Repeats of the texture in a metre (0: use the mesh's), glow, roughness and metal.
#endif

uniform samplerCube probe;        // What is seen from the waypoint. 
uniform samplerCube occlusion;    // Round the same point: how open each surface is, and its distance.
uniform vec3 probe_at;
uniform float is_capturing;       // Whether the probe itself is being drawn.
uniform vec2 clock;               // The seconds of the game, and how dim a flickering lamp is.

uniform vec3 ambient;
uniform vec4 fog;                 // The colour, and one over its distance.
uniform vec3 sun_color;
uniform vec3 to_sun;
uniform mat4 sun_view;            // From the world into the sun's shadow map.
uniform sampler2DShadow sun_shadows;
uniform vec4 lamp_places[LAMPS];  // The position, and the range.
uniform vec4 lamp_colors[LAMPS];  // And how much it flickers.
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
        float strongest = largest(reflected);
        it.roughness = 1.0 - (1.0 - p3d_Material.roughness) * finish.a;
        it.color.rgb = it.color.rgb * (1.0 - strongest) / 0.96 + max(reflected - 0.04, 0.0) / 0.96;
        it.metal = clamp((strongest - 0.04) / max(largest(it.color.rgb) - 0.04, 0.001), 0.0, 1.0);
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
    return Surface(color, color.rgb * finish.y, bump, uv, finish.z, finish.w, 1.0, 0.0, 0.0);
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

// Diffuse light, then the highlight, by the GGX distribution. `rough` is the square of the roughness.
vec2 shade(vec3 n, vec3 to_light, vec3 view, float rough) {
    float facing = max(dot(n, to_light), 0.0);
#if FINE_DETAIL
    vec3 halfway = normalize(to_light + view);
    float aligned = max(dot(n, halfway), 0.0), seen = max(dot(n, view), 0.02);
    float peak = rough / (aligned * aligned * (rough * rough - 1.0) + 1.0);
    return vec2(facing, min(facing * peak * peak * 0.5 / mix(2.0 * facing * seen + 0.001, facing + seen, rough), 40.0));
#else
    return vec2(facing, facing * rough);
#endif
}

// How much of the light around gets here. What the probe sees in front of this point, or behind it, hardly counts.
float openness() {
#if FINE_DETAIL
    vec3 here = position - probe_at, size = abs(here);
    float span = length(here), texel = largest(size) * 2.0 / PROBE_PIXELS;
    vec3 one = size.x == largest(size) ? vec3(0.0, texel, 0.0) : vec3(texel, 0.0, 0.0);
    vec3 other = size.z == largest(size) ? vec3(0.0, texel, 0.0) : vec3(0.0, 0.0, texel);
    vec2 sum = vec2(1e-3);
    for (int tap = 0; tap < 4; ++tap) {
        vec2 found = AT_LEVEL(occlusion, here + (tap < 2 ? one : -one) + (tap == 0 || tap == 2 ? other : -other), 0.0).rg;
        float apart = (found.g - span) / (span * 0.06);
        sum += vec2(found.r, 1.0) / (1.0 + apart * apart * apart * apart);
    }
    return sum.x / sum.y;
#else
    return 1.0;
#endif
}

// The light that arrives against a reflected ray. The probe sees from elsewhere, so its distances correct the way.
vec3 mirrored(vec3 ray, float roughness) {
    vec3 here = position - probe_at, way = ray;
    float level = max(log2(PROBE_PIXELS * roughness * roughness * 1.1), 0.0);
#if FINE_DETAIL
    float along = dot(here, ray), beside = dot(here, here) - along * along;
    way = here + ray * 2.0;
    for (int guess = 0; guess < 2; ++guess) {
        float span = distance_in(AT_LEVEL(probe, way, max(level, log2(PROBE_PIXELS / 2.5))));
        way = here + ray * max(sqrt(max(span * span - beside, 0.0)) - along, 1.0);
    }
#else
    way = here + ray * 4.0;
#endif
    return to_linear(min(AT_LEVEL(probe, way, level).rgb, 1.6));
}

void main() {
    vec4 base = p3d_Material.baseColor * color;
    Surface it = surface_here(vec4(mix(base.rgb, tint.rgb, tint.a), base.a) * p3d_ColorScale);
    vec3 albedo = it.color.rgb, reflectance = mix(vec3(0.04), albedo, it.metal);
    float rough = max(it.roughness * it.roughness, 0.02);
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
    vec3 around = ambient * (0.85 + 0.4 * dot(n, vec3(0.3, -0.5, 0.8))), direct = vec3(0.0), shine = vec3(0.0);
    if (dot(sun_color, sun_color) > 0.0) {
        vec3 place = (sun_view * vec4(position + smooth_normal * SUN_TEXEL * 2.0, 1.0)).xyz;
        bool mapped = all(lessThan(abs(place - 0.5), vec3(0.499)));
        vec2 amount = shade(n, to_sun, view, rough) * (mapped ? unshadowed(sun_shadows, place, vec2(1.0 / SUN_PIXELS)) : 1.0);
        direct += sun_color * amount.x;
        shine += sun_color * amount.y;
    }
    for (int i = 0; i < LAMPS; ++i) {
        vec3 way = lamp_places[i].xyz - position;
        float span = length(way) + 0.001, range = lamp_places[i].w;
        if (span >= range) continue;
        float reach = 1.0 - span / range, unblocked = 1.0;
#if SHADOWED_LAMPS
        if (i < SHADOWED_LAMPS) {
            unblocked = lamp_reaches(float(i), smooth_normal * (0.008 + span * 4.5 / LAMP_PIXELS) - way, range);
        }
#endif
        float beam = clamp(dot(lamp_cones[i], vec4(-way / span, 1.0)), 0.0, 1.0);
        vec3 arriving = lamp_colors[i].rgb * (reach * reach * beam * beam * 2.4);
#if FINE_DETAIL
        arriving *= 1.0 - lamp_colors[i].a * clock.y;
#endif
        vec2 amount = shade(n, way / span, view, rough) * unblocked;
        direct += arriving * 0.86 * amount.x;
        around += arriving * 0.14;  // This stands for light that bounces.
        shine += arriving * amount.y;
    }

    float open = 1.0, slant = pow(1.0 - clamp(dot(n, view), 0.0, 1.0), 4.0);
    vec3 reflection = around;
    if (is_capturing < 0.5) {
        open = openness();
#if !FINE_DETAIL
        if (it.metal > 0.0)
#endif
        // The ambient light has no source to be mirrored, but it should light metal too.
        reflection = mirrored(reflect(-view, n), it.roughness) + around * mix(0.12, 0.9, it.roughness);
    }
    float gloss = 1.0 - it.roughness;
    shine = shine * reflectance + reflection * open * it.occlusion * mix(reflectance, max(reflectance, gloss * gloss), slant);
    // Corners also lose a little of the direct light, which makes things sit on what they touch.
    vec3 diffuse = albedo * (1.0 - it.metal) * (around * open * it.occlusion + direct * mix(open, 1.0, 0.6));

    // Glass is blended over what is behind it. It hides more if it is dark or frosted, or mirrors something bright.
    float through = it.transmission * dot(albedo, vec3(0.31)) * (1.0 - 0.6 * rough);
    float alpha = it.color.a * (1.0 - through);
    float glint = min(largest(shine), 1.0) * (1.0 - alpha) * step(0.001, it.color.a) * gloss * (1.0 - it.unlit);
    vec3 light = mix(diffuse + shine, shine / max(largest(shine), 1e-4), glint / max(alpha + glint, 1e-4));
    vec3 added = glow * albedo + highlight * (0.6 * albedo + vec3(0.10, 0.08, 0.03)), emitted = lit * it.emission;
    light += emitted + added;
    // Bright light rolls off instead of clipping. What is unlit keeps the very colours that it was given.
    light = mix(min(light, 0.7) + 0.3 * (1.0 - exp(-max(light - 0.7, 0.0) / 0.3)), albedo + added, it.unlit);
    // In the probe, only what glows is brighter than white.
    light += is_capturing * min(emitted, 3.0) * 2.5;
    float thickness = length(to_eye) * fog.a;
    light = to_srgb(max(mix(fog.rgb, light, exp(-thickness * thickness)), 0.0));
    if (is_capturing > 0.5) {
        if (alpha * opacity < 0.9) discard;
        gl_FragColor = vec4(light, alpha_for(length(to_eye)));
    } else {
        // A little noise hides the bands in dark gradients.
        float noise = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
        gl_FragColor = vec4(light + noise / 255.0, (alpha + glint) * opacity);
    }
}
