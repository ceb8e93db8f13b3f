// For a box round the camera.
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewMatrixInverse;
attribute vec4 p3d_Vertex;
varying vec3 eye;
varying vec3 way;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    eye = p3d_ViewMatrixInverse[3].xyz;
    way = (p3d_ModelMatrix * p3d_Vertex).xyz - eye;
}
