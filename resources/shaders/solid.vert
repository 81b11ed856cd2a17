#version 150 core

in vec3 position;
in vec3 normal;
in float effect;
in vec4 color;
#ifdef AGENTS
in vec4 footAndRadius;
in vec3 headingAndStride;
in vec4 tint;
#endif

uniform mat4 toClip;
uniform mat4 toWorld;
uniform vec4 textureBox;

out vec3 worldNormal;
out vec4 vertexColor;
out vec2 uv;
out float wetness;

void main() {
#ifdef AGENTS
    mat2 turn = mat2(headingAndStride.xy, -headingAndStride.y, headingAndStride.x);
    vec2 swung = position.xy + vec2(effect * headingAndStride.z, 0.0);
    gl_Position = toClip * vec4(footAndRadius.xyz + footAndRadius.w * vec3(turn * swung, position.z), 1.0);
    worldNormal = vec3(turn * normal.xy, normal.z);
    vertexColor = vec4(mix(tint.rgb, color.rgb, color.a), 1.0);
    wetness = 0.0;
#else
    gl_Position = toClip * toWorld * vec4(position, 1.0);
    worldNormal = mat3(toWorld) * normal;
    vertexColor = color;
    wetness = effect;
#endif
    uv = (position.xy - textureBox.xy) / textureBox.zw;
}
