#version 450

// A mesh with no skin has only its node's matrix.
layout(binding = 0) uniform Pose { mat4 matrices[64]; };

in vec3 inPosition;
in vec3 inNormal;
#if defined(SKINNED)
in uvec4 inJoints;
in vec4 inWeights;
#endif
out vec3 normal;

void main() {
#if defined(SKINNED)
  mat4 toModel = inWeights.x * matrices[inJoints.x] + inWeights.y * matrices[inJoints.y] +
                 inWeights.z * matrices[inJoints.z] + inWeights.w * matrices[inJoints.w];
#else
  mat4 toModel = matrices[0];
#endif
  const mat3 turn = mat3(0.6, 0.0, -0.8, 0.0, 1.0, 0.0, 0.8, 0.0, 0.6);
  vec3 place = turn * (toModel * vec4(inPosition, 1.0)).xyz;
  normal = turn * mat3(toModel) * inNormal;
  gl_Position = vec4(place.x, place.y - 0.9, 0.5 - 0.25 * place.z, 1.0);
}
