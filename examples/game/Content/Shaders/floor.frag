#version 450
#include "lighting.inc"

in vec3 position;

out vec4 result;

void main() {
#if defined(SHADOW)
  if (abs(position.x) > 5.0 || abs(position.z + 1.0) > 4.0) discard;  // Past the plane's edge.
  float sun = 0.0;
#else
  float sun = 1.0 / (1.0 + 0.07 * dot(position.xz, position.xz));
#endif
  vec2 tile = floor(position.xz);
  vec2 fromCentre = abs(fract(position.xz) - 0.5);
  float joint = smoothstep(0.47, 0.495, max(fromCentre.x, fromCentre.y));
  vec3 stone = mix(vec3(0.56, 0.56, 0.6), vec3(0.68, 0.67, 0.68), mod(tile.x + tile.y, 2.0));
  vec3 light = toLinear(stone * (1.0 - 0.3 * joint)) * lightOn(vec3(0.0, 1.0, 0.0), sun);
  result = vec4(toScreen(light), 1.0);
}
