#version 450
uniform Draw { mat4 localToClip; };
in vec3 inPosition;
in vec2 inUv;
out vec2 uv;
void main() {
  uv = inUv;
  gl_Position = localToClip * vec4(inPosition, 1.0);
}
