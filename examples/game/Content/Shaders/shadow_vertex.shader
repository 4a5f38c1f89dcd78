#include "blocks.inc"

void place(inout vec3 position, inout vec3 normal) {
  position = mul(localToWorld, vec4(position, 1.0)).xyz;
  position -= towardsSun.xyz * position.y / towardsSun.y;
}

#include "vertex_main.inc"
