#version 450
#include "frame.inc"

// Kiln fills these from a model's material, by their names.
uniform Material {
  vec4 baseColor;
  float alphaCutoff;
};
uniform sampler2D baseColorMap;

in vec3 position;
in vec3 normal;
in vec2 uv;

out vec4 result;

void main() {
  vec4 surface = baseColor * texture(baseColorMap, uv);
  if (surface.a < alphaCutoff) discard;
  vec3 outwards = normalize(normal);
  vec3 sky = mix(vec3(0.2, 0.15, 0.13), vec3(0.3, 0.34, 0.46), 0.5 + 0.5 * outwards.y);
  vec3 light = sky + max(dot(outwards, towardsSun), 0.0) * vec3(1.0, 0.9, 0.72);
  // A soft spot on the ground stands in for the character's shadow.
  float shade = mix(0.45, 1.0, smoothstep(0.15, 0.6, length((position - feet) * vec3(1.0, 12.0, 1.0))));
  result = vec4(sqrt(surface.rgb * light * shade), surface.a);
}
