#include "lighting.inc"

vec4 shade(vec3 position, vec4 color, vec3 normal) {
  vec3 light = toLinear(color.rgb) * lightOn(normal, 1.0) + 0.7 * glint(position, normal, 50.0);
  return vec4(toScreen(light), 1.0);
}

#include "fragment_main.inc"
