#ifndef AT_LEVEL
#extension GL_ARB_shader_texture_lod : enable
#ifdef GL_ARB_shader_texture_lod
#define AT_LEVEL(cube, way, level) textureCubeLod(cube, way, level)
#else
#define AT_LEVEL(cube, way, level) textureCube(cube, way, level)
#endif
#endif

vec3 to_srgb(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

vec3 to_linear(vec3 color) {
    return color * (color * (color * 0.305306 + 0.682171) + 0.012523);
}

// The probe's alpha holds the distance. It is 1 for the sky, which is drawn with no shader.
float alpha_for(float span) {
    return 1.0 - 64.0 / max(span, 0.01);
}

float distance_in(vec4 probed) {
    return 64.0 / max(1.0 - probed.a, 0.64);
}

float largest(vec3 parts) {
    return max(parts.x, max(parts.y, parts.z));
}

