// Adapts the shaders that both front ends share. They use Panda3D's names for their inputs.
import around from "../../../../shaders/around.vert";
import bloom from "../../../../shaders/bloom.frag";
import bloomBlur from "../../../../shaders/bloom_blur.frag";
import bloomSource from "../../../../shaders/bloom_source.frag";
import common from "../../../../shaders/common.glsl";
import occlusion from "../../../../shaders/occlusion.frag";
import particlesFragment from "../../../../shaders/particles.frag";
import particlesVertex from "../../../../shaders/particles.vert";
import sceneryFragment from "../../../../shaders/scenery.frag";
import sceneryVertex from "../../../../shaders/scenery.vert";

// Three.js has attributes of these names.
const RENAMING = ["position", "normal", "color"].map((name) => `#define ${name} shared_${name}\n`).join("");

const VERTEX_START = `
#include <common>
#include <skinning_pars_vertex>
#include <morphtarget_pars_vertex>
#if defined(MODEL) && MODEL
attribute vec2 first_uv, second_uv;
uniform vec4 color_placement[2];
#endif
attribute vec4 tint_of_vertex;
vec4 p3d_Vertex, p3d_Color, uv_sets;
vec3 p3d_Normal;
vec2 p3d_MultiTexCoord0;
mat4 p3d_ModelMatrix;

void read_vertex() {
  #include <beginnormal_vertex>
  #include <morphnormal_vertex>
  #include <skinbase_vertex>
  #include <skinnormal_vertex>
  #include <begin_vertex>
  #include <morphtarget_vertex>
  #include <skinning_vertex>
  p3d_Vertex = vec4(transformed, 1.0);
  p3d_Normal = objectNormal;
  p3d_Color = tint_of_vertex;
  p3d_MultiTexCoord0 = uv;
  p3d_ModelMatrix = modelMatrix;
  #ifdef USE_INSTANCING
  p3d_ModelMatrix *= instanceMatrix;
  #endif
  #if defined(MODEL) && MODEL
  uv_sets = vec4(first_uv, second_uv);
  vec2 own = mix(first_uv, second_uv, color_placement[1].z);
  own = vec2(dot(color_placement[0].xy, own), dot(color_placement[0].zw, own)) + color_placement[1].xy;
  p3d_MultiTexCoord0 = vec2(own.x, 1.0 - own.y);
  #endif
}

// Cofactors turn normals as the inverse's transpose would, up to a scale, and cost less.
mat3 cofactors(mat3 m) {
  return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}

#define p3d_ModelViewProjectionMatrix (projectionMatrix * viewMatrix * p3d_ModelMatrix)
#define p3d_ModelMatrixInverseTranspose cofactors(mat3(p3d_ModelMatrix))
#define p3d_ViewMatrixInverse mat4(vec4(0.0), vec4(0.0), vec4(0.0), vec4(cameraPosition, 1.0))
#define p3d_ViewMatrix viewMatrix
#define p3d_ProjectionMatrix projectionMatrix
#define p3d_TextureMatrix mat4(1.0)
#define main shared_main
`;
const VERTEX_END = `
#undef main
void main() { read_vertex(); shared_main(); }
`;
const FRAGMENT_START = `
#define AT_LEVEL textureLod
#define shadow2D(map, place) vec4(texture(map, place))
`;

function program(vertex: string, fragment: string): { vertexShader: string; fragmentShader: string } {
  const undeclared = vertex.replace(/^(uniform|attribute) \w+ (p3d_\w+|uv_sets);/gm, "");
  return {
    vertexShader: VERTEX_START + RENAMING + undeclared + VERTEX_END,
    fragmentShader: FRAGMENT_START + RENAMING + common + fragment,
  };
}

export const PROGRAMS = {
  scenery: program(sceneryVertex, sceneryFragment),
  particles: program(particlesVertex, particlesFragment),
  occlusion: program(around, occlusion),
  bloomSource: program(around, bloomSource),
  bloomBlur: program(around, bloomBlur),
  bloom: program(around, bloom),
};
