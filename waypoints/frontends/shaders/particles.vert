// Each particle's place follows from the time alone, so nothing is simulated or stored.
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform vec2 clock;           // The seconds of the game, and how dim a flickering lamp is.
uniform vec3 ambient;
uniform vec3 sun_color;
uniform vec4 fog;
uniform vec4 lamp_places[LAMPS];
uniform vec4 lamp_colors[LAMPS];
uniform float opacity;

uniform vec3 area;
uniform vec4 velocity;        // And the spread.
uniform vec4 growth;          // The size, what it is multiplied by in the end, the seconds of a life, and the streak.
uniform vec4 first_color;     // And the opacity.
uniform vec4 last_color;      // And whether it glows.

attribute vec4 p3d_Vertex;    // A corner of the card, and which share of a life it is ahead by.
varying vec2 corner;
varying vec4 color;
varying float cover;

vec3 random(float seed) {
    return fract(sin(seed * vec3(12.9898, 78.233, 37.719)) * 43758.5453) - 0.5;
}

void main() {
    float lives = clock.x / growth.z + p3d_Vertex.z, age = fract(lives), seconds = age * growth.z;
    float seed = p3d_Vertex.z * 61.0 + mod(floor(lives), 17.0) * 0.37 + fract(dot(p3d_ModelMatrix[3].xyz, vec3(0.01)));
    float scale = mix(1.0, growth.y, age);
    vec3 speed = velocity.xyz + 2.0 * velocity.w * random(seed + 0.5);
    // A cloud whose particles shrink draws together, as a flame does.
    vec3 place = (p3d_ModelMatrix * vec4(area * random(seed) * min(scale, 1.0), 1.0)).xyz + speed * seconds;
    place += 0.15 * velocity.w * sin(place.zxy * 9.0 + clock.x * 5.0 * velocity.z) * seconds;

    vec4 seen = p3d_ViewMatrix * vec4(place, 1.0);
    vec3 heading = mat3(p3d_ViewMatrix) * speed + vec3(0.0, 1e-5, 0.0), across = normalize(cross(heading, -seen.xyz));
    float half_size = 0.5 * growth.x * scale * (1.0 + 0.6 * random(seed + 0.2).x);
    vec3 along = normalize(cross(-seen.xyz, across)) * half_size + heading * growth.w / 2.0;
    corner = p3d_Vertex.xy;
    gl_Position = p3d_ProjectionMatrix * vec4(seen.xyz + across * half_size * corner.x + along * corner.y, 1.0);

    vec3 light = ambient + 0.4 * sun_color;
    for (int i = 0; i < LAMPS; ++i) {
        float reach = max(1.0 - distance(place, lamp_places[i].xyz) / max(lamp_places[i].w, 0.001), 0.0);
        light += lamp_colors[i].rgb * reach * reach * 1.2;
    }
    float thickness = length(seen.xyz) * fog.a, fading = smoothstep(0.0, 0.15, age) * (1.0 - smoothstep(0.5, 1.0, age));
    // What comes too close to the face fades too, or two eyes could not follow it.
    fading *= exp(-thickness * thickness) * smoothstep(0.25, 0.7, length(seen.xyz));
    color = vec4(mix(first_color.rgb, last_color.rgb, sqrt(age)) * mix(min(light, 1.0), vec3(1.0), last_color.a), first_color.a * fading * opacity);
    cover = 1.0 - 0.55 * last_color.a;
}
