#include "blocks.inc"

void place(inout vec3 position, inout vec3 normal) {
  position = mul(localToWorld, vec4(position, 1.0)).xyz;
  normal = mul(localToWorld, vec4(normal, 0.0)).xyz;
}

#include "vertex_main.inc"
