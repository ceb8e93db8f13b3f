// For each point that the probe sees: how much of the light around gets past what is near it.
uniform samplerCube source;
varying vec3 way;
const int TAPS = 12;
const float REACH = 0.6;

// It reads the middle of a texel. Between two, an edge would give a point that is on neither side.
vec3 point_towards(vec3 direction) {
    vec3 on_face = direction / largest(abs(direction));
    vec3 middle = (floor(on_face * PIXELS / 2.0) + 0.5) * 2.0 / PIXELS;
    on_face = mix(middle, on_face, step(0.99999, abs(on_face)));
    return normalize(on_face) * distance_in(AT_LEVEL(source, on_face, 0.0));
}

// Of the two sides, the nearer is the likelier to be on the same surface.
vec3 tangent_at(vec3 here, vec3 aside) {
    vec3 ahead = point_towards(here + aside) - here, behind = here - point_towards(here - aside);
    return dot(ahead, ahead) < dot(behind, behind) ? ahead : behind;
}

void main() {
    vec3 here = point_towards(way), across = normalize(cross(here, vec3(0.01, 0.02, 1.0)));
    vec3 up = normalize(cross(here, across));
    float span = length(here), stride = span * 4.5 / PIXELS, reach = min(REACH, 0.4 * span), shut = 0.0;
    vec3 n = normalize(cross(tangent_at(here, across * stride), tangent_at(here, up * stride)) - here * 1e-9);
    n = faceforward(n, here, n);
    // Each texel of a block of 4 by 4 looks in other places, and the scenery's shader averages the block.
    vec2 cell = mod(floor(gl_FragCoord.xy), 4.0);
    float turn = (cell.x * 4.0 + cell.y) / 16.0, shift = fract(turn * 7.0 + 0.03);
    for (int tap = 0; tap < TAPS; ++tap) {
        float share = (float(tap) + shift) / float(TAPS), angle = float(tap) * 2.39996 + turn * 6.2832;
        vec3 aside = (across * cos(angle) + up * sin(angle)) * (stride * 0.5 + reach * share * (0.3 + 0.7 * share));
        vec3 to_other = point_towards(here + aside) - here;
        float gap = dot(to_other, to_other), rise = (dot(to_other, n) - span * 0.002) * inversesqrt(gap + 1e-4);
        shut += max(rise - 0.1, 0.0) * max(1.0 - gap / (2.0 * REACH * REACH), 0.0);
    }
    gl_FragColor = vec4(span > 60.0 ? 1.0 : exp(-shut * 4.2 / float(TAPS)), span, 0.0, 1.0);
}
