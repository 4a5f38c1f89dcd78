#include "pipeline/builders/model/import/fbx/fbx_animation.hpp"

#include <fmt/format.h>

#include "pipeline/builders/model/import/conversions.hpp"
#include "pipeline/builders/model/import/fbx/fbx_curves.hpp"

namespace kiln::pipeline {
namespace {

// In the order of TrackKind.
constexpr std::array<std::string_view, 4> animatedProperties{"Lcl Translation", "Lcl Rotation",
                                                             "Lcl Scaling", "DeformPercent"};

// Maya writes a stack for every file, so only one that has a curve counts as a clip.
bool isClip(const FbxObject& stack) {
  if (stack.type != "AnimationStack") return false;
  for (const FbxObject* layer : stack.sourcesOf("AnimationLayer")) {
    for (const FbxObject* curves : layer->sourcesOf("AnimationCurveNode")) {
      if (!curves->sourcesOf("AnimationCurve").empty()) return true;
    }
  }
  return false;
}

double framesPerSecondOf(const FbxDocument& document) {
  constexpr std::array<double, 19> ofTimeModes{
      30, 120, 100,  60,         50, 48, 30, 30,         30 / 1.001, 30 / 1.001,
      25, 24,  1000, 24 / 1.001, 0,  96, 72, 60 / 1.001, 120 / 1.001};
  const double mode = document.settings().number("TimeMode", 0);
  const double rate =
      mode >= 0 && mode < ofTimeModes.size() ? ofTimeModes[static_cast<std::size_t>(mode)] : 0;
  return std::clamp(rate > 0 ? rate : document.settings().number("CustomFrameRate", 30), 24.0,
                    240.0);
}

// What one layer does to one property.
struct LayerCurves {
  Point values{0};  // Those of the channels that have no curve.
  std::array<Curve, 3> curves;
  double weight = 1;
  bool adds = false;
  bool composes =
      false;  // It adds a rotation as a turn and a scale as a factor, and not by channel.

  Point at(Moment moment) const {
    Point result = values;
    for (int axis = 0; axis < 3; ++axis) {
      if (!curves[axis].empty()) result[axis] = valueAt(curves[axis], moment);
    }
    return result;
  }
};

// From the base layer up. A property that has none keeps its value.
using Layers = std::vector<LayerCurves>;

Point mixedByChannel(Point value, const LayerCurves& layer, Moment moment) {
  const Point own = layer.at(moment);
  if (!layer.adds) return layer.weight == 1 ? own : glm::mix(value, own, layer.weight);
  return layer.composes ? value * glm::sign(own) * glm::pow(glm::abs(own), Point(layer.weight))
                        : value + layer.weight * own;
}

Point vectorAt(Point value, const Layers& layers, Moment moment) {
  for (const LayerCurves& layer : layers) value = mixedByChannel(value, layer, moment);
  return value;
}

// Layers that turn come on top of all those that mix Euler angles.
glm::dmat3 rotationAt(Point degrees, const Layers& layers, Moment moment,
                      const FbxTransform& transform) {
  glm::dmat3 turns(1);
  for (const LayerCurves& layer : layers) {
    if (layer.adds && layer.composes) {
      const glm::dquat turn = glm::quat_cast(transform.rotationOf(layer.at(moment)));
      turns *= glm::mat3_cast(glm::slerp(glm::dquat(1, 0, 0, 0), turn, layer.weight));
    } else {
      degrees = mixedByChannel(degrees, layer, moment);
    }
  }
  return transform.rotationOf(degrees) * turns;
}

// Which property of which object each AnimationCurveNode animates.
using CurveTargets = std::multimap<const FbxObject*, FbxObject::Source>;

class FbxClipReader {
 public:
  FbxClipReader(const FbxDocument& document, const CurveTargets& targets, Scene& scene,
                SceneClip& clip)
      : document_(document), targets_(targets), scene_(scene), clip_(clip) {}

  void read(const FbxObject& stack, std::span<const FbxNode> nodes,
            const FbxWeightTracks& weights) {
    const auto secondsOf = [&](std::string_view name) {
      return stack.properties.number(name, 0) / document_.ticksPerSecond();
    };
    start_ = secondsOf("LocalStart");
    end_ = secondsOf("LocalStop");
    // A take visits every object, even if it has few keys.
    scene_.countKeys(nodes.size() + document_.objects().size() / 256, document_.start());
    const std::vector layers = stack.sourcesOf("AnimationLayer");
    for (const FbxObject* layer : layers) {
      if (layer->properties.number("Mute", 0) == 0) readLayer(*layer, layer == layers.front());
    }
    const std::vector<Moment> moments = chooseMoments();
    bakeNodes(nodes, moments);
    bakeWeights(weights, moments);
  }

 private:
  void readLayer(const FbxObject& layer, bool isBase) {
    const FbxProperties& properties = layer.properties;
    LayerCurves manner;
    if (!isBase) {
      manner.weight = std::clamp(properties.number("Weight", 100) / 100, 0.0, 1.0);
      manner.adds = properties.number("BlendMode", 0) == 0;
    }
    for (const FbxObject* curveNode : layer.sourcesOf("AnimationCurveNode")) {
      for (auto [it, end] = targets_.equal_range(curveNode); it != end; ++it) {
        const auto [object, property] = it->second;
        const std::size_t kind =
            std::ranges::find(animatedProperties, property) - animatedProperties.begin();
        manner.composes =
            (property == "Lcl Rotation" && properties.number("RotationAccumulationMode", 0) == 0) ||
            (property == "Lcl Scaling" && properties.number("ScaleAccumulationMode", 0) == 0);
        if (kind < animatedProperties.size()) {
          layers_[object][kind].push_back(readCurves(*curveNode, it->second, manner));
        } else {
          noteIfItShows(*curveNode, it->second);
        }
      }
    }
  }

  LayerCurves readCurves(const FbxObject& curveNode, FbxObject::Source target, LayerCurves layer) {
    const std::string name =
        fmt::format("the curve of '{}' of '{}'", target.property, target.object->name);
    const Point rest = target.object->properties.vector(
        target.property, Point(target.property == "Lcl Scaling" ? 1 : 0));
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view channel =
          target.property == "DeformPercent" && axis == 0 ? "d|DeformPercent" : axisChannels[axis];
      layer.values[axis] = FbxProperties{curveNode.properties.own}.number(channel, rest[axis]);
      const FbxObject* source = curveOf(curveNode, channel);
      if (source == nullptr) continue;
      scene_.countKeys((*source->record)["KeyTime"].value().arrayCount / 3, document_.start());
      const Curve& curve = layer.curves[axis] = readFbxCurve(document_, *source, name);
      if (curve.size() > 1 && ((isExtrapolated(*source, false) && curve.front().time > start_) ||
                               (isExtrapolated(*source, true) && curve.back().time < end_)))
        noteUnbuiltTrack(clip_, document_.start(), "a cycle that is not baked to keys");
    }
    return layer;
  }

  // Maya keys the visibility of all that it bakes, and a rig has many attributes of its own.
  // Blender repeats the curve of each shape key on the geometry.
  void noteIfItShows(const FbxObject& curveNode, FbxObject::Source target) {
    if (target.object->type == "Geometry" ||
        target.object->properties.find(target.property).value(3).text.find('U') !=
            std::string_view::npos)
      return;
    for (const FbxObject* curve : curveNode.sourcesOf("AnimationCurve")) {
      const std::vector values = document_.numbersOf((*curve->record)["KeyValueFloat"]);
      if (std::ranges::adjacent_find(values, std::not_equal_to()) != values.end())
        noteUnbuiltTrack(clip_, document_.start(), fmt::format("'{}'", target.property));
    }
  }

  void forEachCurve(const std::function<void(const Curve&)>& visit) const {
    for (const auto& [object, properties] : layers_) {
      for (const Layers& layers : properties) {
        for (const LayerCurves& layer : layers) {
          for (const Curve& curve : layer.curves) curve.empty() ? void() : visit(curve);
        }
      }
    }
  }

  // A take that does not say when it is lasts as long as its keys.
  std::vector<Moment> chooseMoments() {
    if (end_ <= start_) {
      std::set<double> ends;
      forEachCurve([&](const Curve& it) { ends.insert({it.front().time, it.back().time}); });
      start_ = ends.empty() ? 0 : *ends.begin();
      end_ = ends.empty() ? 0 : *ends.rbegin();
    }
    BakingMoments moments(start_, end_);
    const double framesPerSecond = framesPerSecondOf(document_);
    forEachCurve([&](const Curve& it) { moments.add(it, framesPerSecond, document_.start()); });
    return std::move(moments).finish(clip_);
  }

  // A node's scales may move its children, so they are kept for those: one for each moment, or one
  // for all if they never change.
  void bakeNodes(std::span<const FbxNode> nodes, std::span<const Moment> moments) {
    std::vector<std::vector<FbxScales>> scales;
    const std::vector<FbxScales> ofNoParent(1);
    for (const FbxNode& node : nodes)
      scales.push_back(bakeNode(node, moments, node.parent ? scales[*node.parent] : ofNoParent));
  }

  std::vector<FbxScales> bakeNode(const FbxNode& node, std::span<const Moment> moments,
                                  const std::vector<FbxScales>& parent) {
    const FbxProperties& properties = node.model->properties;
    const FbxTransform transform(properties);
    const bool isKeyed = layers_.contains(node.model);
    const auto& [moves, turns, sizes, unused] = layers_[node.model];
    const Point translation = properties.vector("Lcl Translation", Point(0));
    const Point degrees = properties.vector("Lcl Rotation", Point(0));
    const Point scale = properties.vector("Lcl Scaling", Point(1));
    const std::size_t count =
        isKeyed || (transform.undoesParentScale() && parent.size() > 1) ? moments.size() : 1;
    if (count > 1) scene_.countKeys(count, document_.start());
    BakedNode own{node.place, {!moves.empty(), !turns.empty(), !sizes.empty()}};
    BakedNode undoing{node.place - 1};
    std::vector<FbxScales> scales;
    for (std::size_t at = 0; at < count; ++at) {
      const FbxPlacement placed = transform.place(
          {vectorAt(translation, moves, moments[at]),
           rotationAt(degrees, turns, moments[at], transform), vectorAt(scale, sizes, moments[at])},
          parent[std::min(at, parent.size() - 1)]);
      own.keys.push_back(placed.parts());
      undoing.keys.push_back({.scale = vectorOf(placed.undoing)});
      scales.push_back(placed.scales);
    }
    if (node.hasUndoingNode) addTracks(undoing, moments, scene_, clip_, document_.start());
    addTracks(own, moments, scene_, clip_, document_.start());
    if (std::ranges::count(scales, scales[0]) == std::ssize(scales)) return {scales[0]};
    return scales;
  }

  // The objects are taken in the file's order, which their addresses are not.
  void bakeWeights(const FbxWeightTracks& weights, std::span<const Moment> moments) {
    for (const FbxObject& channel : document_.objects()) {
      for (auto [it, end] = weights.equal_range(&channel); it != end && layers_.contains(&channel);
           ++it) {
        scene_.countKeys(moments.size(), document_.start());
        Track track = it->second;
        const Point rest(100 * double{scene_.nodes[track.node].morphWeights[track.weight].rest});
        for (const Moment moment : moments)
          track.values.push_back(
              {vectorOf(vectorAt(rest, layers_[&channel].back(), moment) / 100.0)[0]});
        addTrack(std::move(track), moments, clip_, document_.start());
      }
    }
  }

  const FbxDocument& document_;
  const CurveTargets& targets_;
  Scene& scene_;
  SceneClip& clip_;
  double start_ = 0;
  double end_ = 0;
  std::map<const FbxObject*, std::array<Layers, animatedProperties.size()>> layers_;
};

// Blender names a take "Armature|Walk", and the artist knows it as "Walk". It writes each action
// for each object that could play it, so the short name is used only where it is the only one.
std::vector<std::string> namesOfTakes(std::span<const FbxObject* const> stacks) {
  const auto shortNameOf = [](const FbxObject* it) {
    return it->name.substr(it->name.rfind('|') + 1);
  };
  std::map<std::string, std::size_t> uses;
  for (const FbxObject* stack : stacks) ++uses[shortNameOf(stack)];
  std::vector<std::string> names;
  for (const FbxObject* stack : stacks)
    names.push_back(uses[shortNameOf(stack)] == 1 ? shortNameOf(stack) : stack->name);
  return names;
}

}  // namespace

void addFbxClips(const FbxDocument& document, std::span<const FbxNode> nodes,
                 const FbxWeightTracks& weights, Scene& scene) {
  CurveTargets targets;
  for (const FbxObject& object : document.objects()) {
    for (const auto& [source, property] : object.sources) {
      if (source->type == "AnimationCurveNode" && !property.empty())
        targets.emplace(source, FbxObject::Source{&object, property});
    }
  }
  std::vector<const FbxObject*> stacks;
  for (const FbxObject& object : document.objects()) {
    if (isClip(object)) stacks.push_back(&object);
  }
  const std::vector<std::string> names = namesOfTakes(stacks);
  for (std::size_t at = 0; at < stacks.size(); ++at) {
    addClip(scene, names[at], [&](SceneClip& clip) {
      FbxClipReader(document, targets, scene, clip).read(*stacks[at], nodes, weights);
    });
  }
}

}  // namespace kiln::pipeline
