#version 450

uniform samplerCube sky;

in vec4 direction;
out vec4 result;

void main() { result = vec4(sqrt(texture(sky, direction.xyz).rgb), 1.0); }
