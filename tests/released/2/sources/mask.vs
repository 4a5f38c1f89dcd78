#version 330
uniform float height = 2.5;
in vec3 position;
void main() { gl_Position = vec4(position * height, 1.0); }
