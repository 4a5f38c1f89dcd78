#include "lighting.inc"

vec4 shade(vec3 position, vec4 color, vec3 normal) {
  return tiledFloor(position, 1.0);
}

#include "fragment_main.inc"
