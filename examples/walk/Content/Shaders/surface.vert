#version 450
#include "frame.inc"

uniform Draw {
  mat4 localToWorld;
};

in vec3 inPosition;
in vec3 inNormal;
in vec2 inUv;

#if defined(SKINNED)
uniform Skin {
  mat4 joints[128];
};

in uvec4 inJoints;
in vec4 inWeights;
#endif

out vec3 position;
out vec3 normal;
out vec2 uv;

void main() {
  mat4 toWorld = localToWorld;
#if defined(SKINNED)
  toWorld *= inWeights.x * joints[inJoints.x] + inWeights.y * joints[inJoints.y] +
             inWeights.z * joints[inJoints.z] + inWeights.w * joints[inJoints.w];
#endif
  position = (toWorld * vec4(inPosition, 1.0)).xyz;
  normal = (toWorld * vec4(inNormal, 0.0)).xyz;
  uv = inUv;
  gl_Position = worldToClip * vec4(position, 1.0);
}
