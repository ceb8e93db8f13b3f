// Lays the blurred glow over the picture.
uniform samplerCube source;
uniform vec3 probe_at;
varying vec3 eye;
varying vec3 way;

void main() {
    // The eye is a little away from the probe, so the halo is looked up where its lamp is.
    vec4 first = textureCube(source, way);
    float span = clamp((first.a + 3e-4) / (largest(first.rgb) + 1e-4), 0.5, 50.0);
    vec3 glow = textureCube(source, eye - probe_at + normalize(way) * span).rgb;
    gl_FragColor = vec4(0.75 * (1.0 - exp(-1.6 * glow)), 0.0);
}
