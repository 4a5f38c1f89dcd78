#include "pipeline/builders/model/import/fbx/fbx_nodes.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <glm/ext/matrix_transform.hpp>

#include "pipeline/builders/model/transform.hpp"

namespace kiln::pipeline {
namespace {

Transform moving(Point offset) { return glm::translate(Transform(1), offset); }
Transform scaling(Point factors) { return glm::scale(Transform(1), factors); }

// Turns by Euler angles in degrees. `order` is FBX's number for the order of the axes.
Transform turning(Point degrees, double order = 0) {
  constexpr std::array<std::string_view, 6> orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
  Transform result(1);
  for (const char letter : orders[order >= 0 && order < 6 ? static_cast<std::size_t>(order) : 0]) {
    const int axis = letter - 'x';
    result = rotationBy(degrees[axis], Point(Transform(1)[axis])) * result;
  }
  return result;
}

// A node's own transform, as a scale, then a rotation, and then a translation.
struct NodeParts {
  Point translation;
  Transform rotation;
  Point scale;

  Transform unscaled() const { return moving(translation) * rotation; }
};

// FBX scales about one pivot and turns about another, and moves by an offset after each. The order
// of the axes and the rotations before and after count only where RotationActive is set.
NodeParts partsOfNode(const FbxProperties& properties) {
  const auto vector = [&](std::string_view name) { return properties.vector(name, Point(0)); };
  const Point scale = properties.vector("Lcl Scaling", Point(1));
  Transform rotation = turning(vector("Lcl Rotation"));
  if (properties.number("RotationActive", 0) != 0) {
    rotation = turning(vector("PreRotation")) *
               turning(vector("Lcl Rotation"), properties.number("RotationOrder", 0)) *
               glm::transpose(turning(vector("PostRotation")));
  }
  const Point scaled = vector("ScalingOffset") + vector("ScalingPivot") * (1.0 - scale);
  const Point turned =
      vector("RotationPivot") + glm::dmat3(rotation) * (scaled - vector("RotationPivot"));
  return {vector("Lcl Translation") + vector("RotationOffset") + turned, rotation, scale};
}

// What a node hands on to its children.
struct Inheritance {
  // The node's scale along its own axes. With the InheritTypes 0 and 2 it includes inheritedScale.
  Point scale{1};
  Point inheritedScale{1};  // The scale of its ancestors that applies along its own axes.
  bool isHidden = false;
  FbxNode node{nullptr, 0};
};

// InheritType 1 is the usual product of matrices. With 0 the parent's scale applies along the
// child's own axes, so nothing shears. With 2, Maya's segment scale compensation, the parent's own
// scale only moves the child.
Transform localTransformOf(const FbxProperties& properties, const Inheritance& parent,
                           Inheritance& own) {
  NodeParts parts = partsOfNode(properties);
  const double type = properties.number("InheritType", 1);
  const bool canUndoParent = parent.scale.x * parent.scale.y * parent.scale.z != 0;
  own.scale = parts.scale;
  if ((type != 0 && type != 2) || !canUndoParent) return parts.unscaled() * scaling(own.scale);
  own.inheritedScale = type == 0 ? parent.scale : parent.inheritedScale;
  own.scale *= own.inheritedScale;
  return moving(parts.translation) * scaling(1.0 / parent.scale) * parts.rotation *
         scaling(own.scale);
}

Transform geometricTransformOf(const FbxProperties& properties) {
  return moving(properties.vector("GeometricTranslation", Point(0))) *
         turning(properties.vector("GeometricRotation", Point(0))) *
         scaling(properties.vector("GeometricScaling", Point(1)));
}

bool hidesItself(const FbxObject& model) {
  const auto isHidingLayer = [](const FbxObject* it) {
    return it->subtype == "DisplayLayer" && it->properties.number("Show", 1) == 0;
  };
  return model.properties.number("Visibility", 1) == 0 || model.properties.number("Show", 1) == 0 ||
         std::ranges::any_of(model.parents, isHidingLayer);
}

bool isLodGroup(const FbxObject* model) {
  return model != nullptr &&
         (model->subtype == "LodGroup" || !model->sourcesOf("NodeAttribute", "LodGroup").empty());
}

class NodeWalker {
 public:
  NodeWalker(const FbxDocument& document, Scene& scene) : document_(document), scene_(scene) {}

  std::vector<FbxNode> walk() && {
    std::vector<const FbxObject*> tops;
    for (const FbxObject& object : document_.objects()) {
      if (object.type == "Model" &&
          std::ranges::count(object.parents, "Model", &FbxObject::type) == 0)
        tops.push_back(&object);
    }
    queueChildren(tops, {});
    while (!left_.empty()) {
      const Visit visit = left_.back();
      left_.pop_back();
      if (isVisited_.insert(visit.model).second) add(visit);
    }
    return std::move(nodes_);
  }

 private:
  struct Visit {
    const FbxObject* model;
    Inheritance parent;
  };

  // The children of a LOD group are its levels, and the last serves for all later levels.
  void queueChildren(const std::vector<const FbxObject*>& children, Inheritance parent) {
    const bool areLevels = isLodGroup(parent.node.model);
    if (areLevels && children.size() > maxAuthoredLevels)
      fail(document_.start(),
           fmt::format("the LOD group '{}' has {} levels, and the limit is {}",
                       parent.node.model->name, children.size(), maxAuthoredLevels));
    for (std::size_t at = children.size(); at-- > 0;) {
      FbxNode& node = left_.emplace_back(Visit{children[at], parent}).parent.node;
      if (!areLevels) continue;
      node.firstLevel = std::max(node.firstLevel, at);
      if (at + 1 < children.size()) node.lastLevel = std::min(node.lastLevel, at);
    }
  }

  // Maya hides all levels but the one that its camera picked. Blender hides objects one by one.
  void add(const Visit& visit) {
    const auto& [model, parent] = visit;
    Inheritance own{.node = parent.node};
    const Transform local = localTransformOf(model->properties, parent, own);
    const bool inherits =
        !document_.isFromBlender() && model->properties.number("Visibility Inheritance", 1) != 0;
    own.isHidden =
        (inherits && parent.isHidden) || (!isLodGroup(parent.node.model) && hidesItself(*model));
    own.node.model = model;
    own.node.place = scene_.nodes.size();
    own.node.geometric = geometricTransformOf(model->properties);
    scene_.nodes.push_back({model->name, parent.node.place, local, own.isHidden});
    nodes_.push_back(own.node);
    // A model may also be connected to a property, as the target of a camera is.
    std::vector<const FbxObject*> children;
    for (const FbxObject::Source& source : model->sources) {
      if (source.object->type == "Model" && source.property.empty())
        children.push_back(source.object);
    }
    queueChildren(children, own);
  }

  const FbxDocument& document_;
  Scene& scene_;
  std::vector<Visit> left_;
  std::set<const FbxObject*> isVisited_;
  std::vector<FbxNode> nodes_;
};

}  // namespace

std::vector<FbxNode> addFbxNodes(const FbxDocument& document, Scene& scene) {
  return NodeWalker(document, scene).walk();
}

// The file says which of its axes points right, which up, and which to the front. Its unit is in
// centimetres.
Conventions conventionsOf(const FbxDocument& document) {
  const FbxProperties settings = document.settings();
  Conventions conventions{.hasSrgbColors = true};
  if (const double unit = settings.number("UnitScaleFactor", 0); unit > 0)
    conventions.metresPerUnit = unit / 100;
  std::array<Vector3, 3> axes{};
  std::size_t direction = 0;
  for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const auto axis = static_cast<std::size_t>(
        std::clamp(settings.number(name, static_cast<double>(direction)), 0.0, 2.0));
    axes[axis][direction++] = settings.number(name + "Sign", 1) < 0 ? -1 : 1;
  }
  const auto up = static_cast<std::size_t>(std::clamp(settings.number("UpAxis", 1), 0.0, 2.0));
  conventions.axes = std::ranges::count(axes, Vector3()) == 0 ? axes : axesWithUp(up);
  return conventions;
}

}  // namespace kiln::pipeline
