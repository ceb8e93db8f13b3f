varying vec2 corner;
varying vec4 color;
varying float cover;  // What glows adds more light than it hides.

void main() {
    float disc = max(1.0 - dot(corner, corner), 0.0), alpha = color.a * disc * disc;
    gl_FragColor = vec4(to_srgb(color.rgb) * alpha, alpha * cover);
}
