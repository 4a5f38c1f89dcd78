#version 450
#include "lighting.inc"

in vec3 position;
in vec4 color;
in vec3 normal;

out vec4 result;

void main() {
  vec3 unit = normalize(normal);
  float facing = dot(unit, normalize(cameraPosition - position));
  float rim = pow(saturate(1.0 - abs(facing)), 2.5);
  float shine = glint(position, facing < 0.0 ? -unit : unit, 90.0);
  result = vec4(saturate(color.rgb + shine), saturate(color.a + 0.55 * rim + 0.7 * shine));
}
