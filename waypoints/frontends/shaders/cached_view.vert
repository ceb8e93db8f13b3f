uniform mat4 p3d_ModelViewProjectionMatrix;
attribute vec4 p3d_Vertex;
attribute vec2 p3d_MultiTexCoord0;
varying vec3 place;  // In the cache; then how far ahead of the eye the card is.

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    place = vec3(p3d_MultiTexCoord0, gl_Position.w);
}
