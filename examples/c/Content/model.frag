#version 450

layout(binding = 1) uniform Material { vec4 baseColor; };

in vec3 normal;
out vec4 result;

void main() {
  float light = 0.25 + 0.75 * max(dot(normalize(normal), vec3(0.3, 0.6, 0.74)), 0.0);
  result = vec4(sqrt(baseColor.rgb * light), 1.0);
}
