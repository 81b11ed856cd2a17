#version 150 core

in vec3 position;
in vec3 normal;
in float effect;
in vec4 color;
#ifdef FIGURES
in vec4 footAndRadius;
in vec3 headingAndStride;
in vec4 tint;
#endif

uniform mat4 toClip;
uniform mat4 toWorld;
uniform vec4 pictureBox;

out vec3 facing;
out vec4 paint;
out vec2 inPicture;
out float wetness;

void main() {
#ifdef FIGURES
    mat2 turn = mat2(headingAndStride.xy, -headingAndStride.y, headingAndStride.x);
    vec2 swung = position.xy + vec2(effect * headingAndStride.z, 0.0);
    gl_Position = toClip * vec4(footAndRadius.xyz + footAndRadius.w * vec3(turn * swung, position.z), 1.0);
    facing = vec3(turn * normal.xy, normal.z);
    paint = vec4(mix(tint.rgb, color.rgb, color.a), 1.0);
    wetness = 0.0;
#else
    gl_Position = toClip * toWorld * vec4(position, 1.0);
    facing = mat3(toWorld) * normal;
    paint = color;
    wetness = effect;
#endif
    inPicture = (position.xy - pictureBox.xy) / pictureBox.zw;
}
