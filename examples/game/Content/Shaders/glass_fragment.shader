#include "lighting.inc"

vec4 shade(vec3 position, vec4 color, vec3 normal) {
  float facing = dot(normal, normalize(cameraPosition.xyz - position));
  float rim = pow(saturate(1.0 - abs(facing)), 2.5);
  float shine = glint(position, facing < 0.0 ? -normal : normal, 90.0);
  return vec4(saturate(color.rgb + shine), saturate(color.a + 0.55 * rim + 0.7 * shine));
}

#include "fragment_main.inc"
