// Keeps what is brighter than white in the probe. Alpha is its brightness times its distance.
uniform samplerCube source;
varying vec3 way;

void main() {
    vec3 across = dFdx(way) / 4.0, up = dFdy(way) / 4.0;
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 4; ++corner) {
        vec4 probed = AT_LEVEL(source, way + (corner < 2 ? across : -across) + (mod(float(corner), 2.0) < 1.0 ? up : -up), 1.0);
        vec3 glow = to_linear(probed.rgb) * smoothstep(1.02, 1.3, largest(probed.rgb));
        sum += vec4(glow, largest(glow) * distance_in(probed));
    }
    gl_FragColor = sum / 4.0;
}
