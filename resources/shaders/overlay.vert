#version 150 core

in vec3 position;

out vec2 uv;

void main() {
    uv = vec2(position.x + 1.0, 1.0 - position.y) / 2.0;
    gl_Position = vec4(position, 1.0);
}
