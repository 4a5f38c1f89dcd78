#pragma once

#include <glm/gtc/quaternion.hpp>

#include "kiln/model.hpp"
#include "pipeline/builders/model/vectors.hpp"

namespace kiln::pipeline {

inline glm::dquat quaternionOf(const Vector4& it) { return {it[3], it[0], it[1], it[2]}; }
inline Vector4 vectorOf(const glm::dquat& it) {
  return std::bit_cast<Vector4>(glm::vec4(it.x, it.y, it.z, it.w));
}

// The rotation need not have unit length, and one of zero length does not turn.
Transform transformOf(const LocalTransform& parts);

// Returns a transform as it is in another space. `change` takes a point to that space, and may only
// scale evenly, swap axes and reverse them, as a change of units and axes does.
LocalTransform inOtherSpace(const LocalTransform& parts, const Transform& change);

// Returns the largest cosine of an angle between two of the matrix's axes.
double shearOf(const Transform& matrix);

// Returns the transform that is nearest to a matrix with little shear or none.
LocalTransform withoutShear(const Transform& matrix);

// Returns transforms whose product, from the first to the last, is the matrix. One is enough unless
// the matrix shears, which takes two.
std::vector<LocalTransform> decompose(const Transform& matrix);

}  // namespace kiln::pipeline
