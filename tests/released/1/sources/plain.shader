#version 420
layout(location = 0) in vec3 position;
layout(location = 0) out vec2 uv;
void main() {
  uv = position.xy;
  gl_Position = vec4(position, 1.0);
}
