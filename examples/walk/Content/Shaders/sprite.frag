#version 450

uniform sampler2D page;

in vec2 uv;
out vec4 result;

void main() {
  vec4 texel = texture(page, uv);
  result = vec4(sqrt(texel.rgb), texel.a);
}
