
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ModelMatrixInverseTranspose;
uniform mat4 p3d_ViewMatrixInverse;
uniform mat4 p3d_TextureMatrix;

attribute vec4 p3d_Vertex;
attribute vec3 p3d_Normal;
attribute vec4 p3d_Color;
attribute vec2 p3d_MultiTexCoord0;

varying vec3 position;
varying vec3 to_eye;
varying vec3 normal;
varying vec3 local_position;
varying vec3 local_normal;
varying vec4 color;
varying vec2 mesh_uv;
#if MODEL
attribute vec4 uv_sets;
varying vec4 map_uvs;
#else
attribute vec4 piece_finish;
varying vec4 finish;
#endif

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    position = (p3d_ModelMatrix * p3d_Vertex).xyz;
    to_eye = p3d_ViewMatrixInverse[3].xyz - position;
    normal = mat3(p3d_ModelMatrixInverseTranspose) * p3d_Normal;
    local_position = p3d_Vertex.xyz;
    local_normal = p3d_Normal;
    color = p3d_Color;
    mesh_uv = (p3d_TextureMatrix * vec4(p3d_MultiTexCoord0, 0.0, 1.0)).xy;
#if MODEL
    map_uvs = uv_sets;
#else
    finish = piece_finish;
    // A piece's colour is sRGB, since eight bits are too few for linear light.
    color.rgb = mix(color.rgb / 12.92, pow((color.rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, color.rgb));
#endif
}
