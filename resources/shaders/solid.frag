#version 150 core

in vec3 facing;
in vec4 paint;
in vec2 inPicture;
in float wetness;

uniform sampler2D picture;
uniform vec3 sunward;

out vec4 fragment;

void main() {
    vec3 base = mix(texture(picture, inPicture).rgb, paint.rgb, paint.a);
    vec3 normal = normalize(facing);
    // Level ground keeps the colour that it has in the 2D view.
    float light = 0.56 + 0.12 * normal.z + 0.41 * max(dot(normal, sunward), 0.0);
    fragment = vec4(mix(base * light, vec3(0.72, 0.85, 0.96), 0.12 * wetness), 1.0);
}
