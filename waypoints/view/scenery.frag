#version 120
// Lighting is worked out in linear light and world space, and written as sRGB.

const int LAMPS = 8;

uniform struct { vec4 baseColor; vec4 emission; } p3d_Material;
uniform vec4 p3d_ColorScale;
uniform sampler2D p3d_TextureModulate;
uniform sampler2D p3d_TextureEmission;

uniform vec3 ambient;
uniform vec4 lamp_places[LAMPS];  // The position, and the range.
uniform vec4 lamp_colors[LAMPS];
uniform float highlight;

varying vec3 position;
varying vec3 normal;
varying vec4 color;
varying vec2 uv;

void main() {
    vec4 surface = p3d_Material.baseColor * p3d_ColorScale * color * texture2D(p3d_TextureModulate, uv);
    // A mesh may come without normals, and is then shaded flat.
    vec3 flat_normal = cross(dFdx(position), dFdy(position));
    vec3 n = normalize(dot(normal, normal) > 0.0 ? (gl_FrontFacing ? normal : -normal) : flat_normal);

    // Ambient light comes mostly from above and one side, so that the faces of a box differ.
    vec3 light = ambient * (0.85 + 0.45 * dot(n, vec3(0.3, -0.5, 0.8)));
    for (int i = 0; i < LAMPS; ++i) {
        vec3 way = lamp_places[i].xyz - position;
        float span = length(way) + 0.001;
        float reach = clamp(1.0 - span / lamp_places[i].w, 0.0, 1.0);
        float facing = max(dot(n, way / span) * 0.8 + 0.2, 0.0);
        light += lamp_colors[i].rgb * facing * reach * reach * 2.6;
    }

    vec3 lit = surface.rgb * light + p3d_Material.emission.rgb * texture2D(p3d_TextureEmission, uv).rgb;
    lit += highlight * (0.6 * surface.rgb + vec3(0.10, 0.08, 0.03));
    // Bright light rolls off instead of clipping, and a little noise hides the bands in dark gradients.
    lit = min(lit, 0.6) + 0.4 * (1.0 - exp(-max(lit - 0.6, 0.0) / 0.4));
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    gl_FragColor = vec4(pow(lit, vec3(1.0 / 2.2)) + noise / 255.0, surface.a);
}
