#version 450
#include "lighting.inc"

in vec3 position;
in vec4 color;
in vec3 normal;

out vec4 result;

void main() {
  vec3 unit = normalize(normal);
  vec3 light = toLinear(color.rgb) * lightOn(unit, 1.0) + 0.7 * glint(position, unit, 50.0);
  result = vec4(toScreen(light), 1.0);
}
