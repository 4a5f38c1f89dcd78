#include "lighting.inc"

vec4 shade(vec3 position, vec4 color, vec3 normal) {
  if (abs(position.x) > 5.0 || abs(position.z + 1.0) > 4.0) discard;  // Past the plane's edge.
  return tiledFloor(position, 0.0);
}

#include "fragment_main.inc"
