#include "pipeline/builders/model/import/fbx/fbx_transform.hpp"

#include <glm/ext/matrix_transform.hpp>

#include "pipeline/builders/model/transform.hpp"

namespace kiln::pipeline {
namespace {

// Turns by Euler angles in degrees. `order` is FBX's number for the order of the axes.
glm::dmat3 turning(Point degrees, double order = 0) {
  constexpr std::array<std::string_view, 6> orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
  glm::dmat3 result(1);
  for (const char letter : orders[order >= 0 && order < 6 ? static_cast<std::size_t>(order) : 0]) {
    const int axis = letter - 'x';
    result = glm::dmat3(rotationBy(degrees[axis], glm::dmat3(1)[axis])) * result;
  }
  return result;
}

Transform matrixOfPose(const FbxPose& pose) {
  return glm::scale(glm::translate(Transform(1), pose.translation) * Transform(pose.rotation),
                    pose.scale);
}

}  // namespace

Transform FbxPlacement::matrix() const { return matrixOfPose(pose); }

LocalTransform FbxPlacement::parts() const {
  return {vectorOf(pose.translation), vectorOf(glm::quat_cast(pose.rotation)),
          vectorOf(pose.scale)};
}

// The order of the axes and the rotations before and after count only where RotationActive is set.
FbxTransform::FbxTransform(const FbxProperties& properties)
    : inheritType_(properties.number("InheritType", 1)),
      rotationOffset_(properties.vector("RotationOffset", Point(0))),
      rotationPivot_(properties.vector("RotationPivot", Point(0))),
      scalingOffset_(properties.vector("ScalingOffset", Point(0))),
      scalingPivot_(properties.vector("ScalingPivot", Point(0))) {
  if (properties.number("RotationActive", 0) == 0) return;
  order_ = properties.number("RotationOrder", 0);
  before_ = turning(properties.vector("PreRotation", Point(0)));
  after_ = glm::transpose(turning(properties.vector("PostRotation", Point(0))));
}

glm::dmat3 FbxTransform::rotationOf(Point degrees) const { return turning(degrees, order_); }

// FBX scales about one pivot and turns about another, and moves by an offset after each.
FbxPlacement FbxTransform::place(const FbxPose& pose, const FbxScales& parent) const {
  const glm::dmat3 rotation = before_ * pose.rotation * after_;
  const Point scaled = scalingOffset_ + scalingPivot_ * (1.0 - pose.scale);
  const Point translation =
      pose.translation + rotationOffset_ + (rotationPivot_ + rotation * (scaled - rotationPivot_));
  if (!undoesParentScale() || parent.own.x * parent.own.y * parent.own.z == 0)
    return {{translation, rotation, pose.scale}, Point(1), {pose.scale}};
  const Point inherited = takesParentScale() ? parent.own : parent.inherited;
  const Point undoing = parent.own.x / parent.own;
  return {{translation / undoing, rotation, pose.scale * inherited / parent.own.x},
          undoing,
          {pose.scale * inherited, inherited}};
}

Transform geometricTransformOf(const FbxProperties& properties) {
  return matrixOfPose({properties.vector("GeometricTranslation", Point(0)),
                       turning(properties.vector("GeometricRotation", Point(0))),
                       properties.vector("GeometricScaling", Point(1))});
}

}  // namespace kiln::pipeline
