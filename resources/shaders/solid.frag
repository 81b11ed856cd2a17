#version 150 core

in vec3 worldNormal;
in vec4 vertexColor;
in vec2 uv;
in float wetness;

uniform sampler2D image;
uniform vec3 sunDirection;

out vec4 fragment;

void main() {
    vec3 base = mix(texture(image, uv).rgb, vertexColor.rgb, vertexColor.a);
    vec3 normal = normalize(worldNormal);
    // Level ground keeps the colour that it has in the 2D view.
    float light = 0.56 + 0.12 * normal.z + 0.41 * max(dot(normal, sunDirection), 0.0);
    fragment = vec4(mix(base * light, vec3(0.72, 0.85, 0.96), 0.12 * wetness), 1.0);
}
