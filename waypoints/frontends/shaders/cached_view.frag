// Copies the cache to the screen with its depth, so that the scenery still hides what is drawn after it.
uniform sampler2D colors;
uniform sampler2D depths;
varying vec3 place;

void main() {
    gl_FragColor = texture2D(colors, place.xy);
    // It is pushed back a little, so that what is drawn afresh in the same place is in front.
    float nearness = (1.0 / NEAR - texture2D(depths, place.xy).r * (1.0 / NEAR - 1.0 / FAR)) / (place.z * 1.015);
    gl_FragDepth = (1.0 / NEAR - nearness) / (1.0 / NEAR - 1.0 / FAR);
}
