#version 450
#include "blocks.inc"

in vec3 inPosition;
in vec4 inColor;
in vec3 inNormal;

out vec3 position;
out vec4 color;
out vec3 normal;

#if defined(TEXTURED)
in vec2 inUv;
in vec4 inTangent;

out vec2 uv;
out vec4 tangent;
#endif

void main() {
#if defined(TEXTURED)
  uv = inUv;
  tangent = vec4((localToWorld * vec4(inTangent.xyz, 0.0)).xyz, inTangent.w);
#endif
  position = (localToWorld * vec4(inPosition, 1.0)).xyz;
#if defined(SHADOW)
  position -= towardsSun * position.y / towardsSun.y;
#endif
  color = inColor;
  normal = (localToWorld * vec4(inNormal, 0.0)).xyz;
  gl_Position = worldToClip * vec4(position, 1.0);
}
