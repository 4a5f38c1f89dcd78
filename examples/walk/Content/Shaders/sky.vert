#version 450

uniform Sky { mat4 clipToDirection; };

in vec3 inPosition;
out vec4 direction;

// The mesh covers the picture, at the far end of the depth's range.
void main() {
  gl_Position = vec4(inPosition.xy, 1.0, 1.0);
  direction = clipToDirection * gl_Position;
}
