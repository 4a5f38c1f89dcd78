#version 450

uniform Draw {
  float angle;
};

// These get the mesh's attributes by their names.
in vec3 inPosition;
in vec4 inColor;

out vec4 color;

void main() {
  vec2 turned = mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * inPosition.xz;
  color = inColor;
  gl_Position = vec4(turned.x, inPosition.y - 0.25 * turned.y, 0.5 - 0.5 * turned.y, 1.0);
}
