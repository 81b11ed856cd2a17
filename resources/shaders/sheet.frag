#version 150 core

in vec2 inPicture;

uniform sampler2D picture;

out vec4 fragment;

void main() {
    fragment = texture(picture, inPicture);
}
