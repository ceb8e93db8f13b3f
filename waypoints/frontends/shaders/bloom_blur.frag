// Spreads the glow along a spiral, whose turns get wider and read coarser levels.
uniform samplerCube source;
varying vec3 way;
const int TAPS = 72;

void main() {
    vec3 ahead = normalize(way), across = normalize(cross(ahead, vec3(0.01, 0.02, 1.0))), up = cross(ahead, across);
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < TAPS; ++tap) {
        float share = (float(tap) + 0.5) / float(TAPS), angle = float(tap) * 2.39996, reach = 0.01 + 0.2 * share * share;
        vec3 aside = (across * cos(angle) + up * sin(angle)) * reach;
        sum += AT_LEVEL(source, ahead + aside, log2(1.0 + reach * 50.0));
    }
    gl_FragColor = sum / float(TAPS);
}
