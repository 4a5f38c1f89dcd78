#include "pipeline/builders/model/import/fbx/fbx_nodes.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "pipeline/builders/model/import/fbx/fbx_curves.hpp"

namespace kiln::pipeline {
namespace {

// What a node hands on to its children.
struct Inheritance {
  FbxScales scales;
  // Whether each of those scales differs among the axes, at rest or in any clip.
  bool isOwnUneven = false;
  bool isInheritedUneven = false;
  bool isHidden = false;
  FbxNode node{nullptr, 0};
};

// Exporters leave noise in baked scales.
bool isSameScale(double a, double b) { return std::abs(a - b) <= 2e-5 * std::abs(a); }

bool isEverUneven(const FbxDocument& document, const FbxObject& model) {
  const Point rest = model.properties.vector("Lcl Scaling", Point(1));
  const auto isUneven = [&](const FbxObject::Source& source) {
    if (source.property != "Lcl Scaling") return false;
    std::array<std::vector<double>, 3> values;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (const FbxObject* curve = curveOf(*source.object, axisChannels[axis]))
        values[axis] = document.numbersOf((*curve->record)["KeyValueFloat"]);
      if (values[axis].empty()) values[axis] = {rest.x};
      const auto isAsFirst = [&](double it) { return isSameScale(values[axis][0], it); };
      if (std::ranges::all_of(values[axis], isAsFirst)) values[axis].resize(1);
    }
    return !std::ranges::equal(values[0], values[1], isSameScale) ||
           !std::ranges::equal(values[0], values[2], isSameScale);
  };
  return !isSameScale(rest.x, rest.y) || !isSameScale(rest.x, rest.z) ||
         std::ranges::any_of(model.sources, isUneven);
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

  void addToScene(const Inheritance& parent, Inheritance& own) {
    const FbxObject& model = *own.node.model;
    const FbxTransform transform(model.properties);
    const FbxPlacement rest =
        transform.place({model.properties.vector("Lcl Translation", Point(0)),
                         transform.rotationOf(model.properties.vector("Lcl Rotation", Point(0))),
                         model.properties.vector("Lcl Scaling", Point(1))},
                        parent.scales);
    own.scales = rest.scales;
    own.isInheritedUneven =
        transform.undoesParentScale() &&
        (transform.takesParentScale() ? parent.isOwnUneven : parent.isInheritedUneven);
    own.isOwnUneven = own.isInheritedUneven || isEverUneven(document_, model);
    own.node.hasUndoingNode = transform.undoesParentScale() && parent.isOwnUneven;
    std::size_t above = parent.node.place;
    if (own.node.hasUndoingNode) {
      const LocalTransform undoing{.scale = vectorOf(rest.undoing)};
      scene_.nodes.push_back({model.name + " (parent's scale undone)", above, transformOf(undoing),
                              own.isHidden, undoing});
      above = scene_.nodes.size() - 1;
    }
    own.node.place = scene_.nodes.size();
    scene_.nodes.push_back({model.name, above, rest.matrix(), own.isHidden, rest.parts()});
  }

  // Maya hides all levels but the one that its camera picked. Blender hides objects one by one.
  void add(const Visit& visit) {
    const auto& [model, parent] = visit;
    Inheritance own{.node = parent.node};
    const bool inherits =
        !document_.isFromBlender() && model->properties.number("Visibility Inheritance", 1) != 0;
    own.isHidden =
        (inherits && parent.isHidden) || (!isLodGroup(parent.node.model) && hidesItself(*model));
    own.node.model = model;
    own.node.geometric = geometricTransformOf(model->properties);
    addToScene(parent, own);
    nodes_.push_back(own.node);
    own.node.parent = nodes_.size() - 1;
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
