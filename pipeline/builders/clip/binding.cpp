#include "pipeline/builders/clip/binding.hpp"

#include <fmt/format.h>

#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/model_warnings.hpp"

namespace kiln::pipeline {
namespace {

// Finds the model's nodes for those of another file. Where several have one name, the one below the
// right parent counts.
std::vector<std::uint32_t> placesByName(std::span<const SceneNode> nodes, const ModelView& model) {
  std::multimap<std::string_view, std::uint32_t> named;
  std::map<std::pair<std::uint32_t, std::string_view>, std::deque<std::uint32_t>> children;
  for (std::uint32_t number = 0; number < model.nodeCount; ++number) {
    const kiln::Node node = model.node(number);
    named.emplace(node.name, number);
    children[{node.parent, node.name}].push_back(number);
  }
  std::vector<std::uint32_t> places{noParent};
  for (const SceneNode& node : nodes.subspan(1)) {
    const auto [first, end] = named.equal_range(node.name);
    std::deque<std::uint32_t>& siblings = children[{places[node.parent], node.name}];
    const bool isUnique = first != end && std::next(first) == end && !node.name.empty();
    places.push_back(isUnique ? first->second : siblings.empty() ? noParent : siblings.front());
    if (!siblings.empty()) siblings.pop_front();
  }
  return places;
}

class Binder {
 public:
  Binder(const Scene& scene, const Rig& rig, const Binding& binding)
      : nodes_(scene.nodes),
        rig_(rig),
        model_(rig.view()),
        binding_(binding),
        places_(binding.modelPath.empty() ? rig.places : placesByName(nodes_, model_)) {}

  // Returns false if the model has no place for the track.
  bool bind(Track& track) {
    const SceneNode& node = nodes_[track.node];
    const std::uint32_t place = places_[track.node];
    if (place == noParent) {
      if (!binding_.modelPath.empty() && !rig_.droppedNames.contains(node.name))
        unknown_.insert(node.name);
      return false;
    }
    track.node = place;
    if (track.kind == TrackKind::MorphWeight) return bindWeight(track, node);
    if (rig_.joints[place].isSheared)
      fail(binding_.clipFile.start(),
           fmt::format("the node '{}' is sheared, so a clip cannot move it", node.name),
           "apply its scale in the modelling program");
    for (Vector4& value : track.values) convert(value, track.kind);
    return true;
  }

  void reportUnknownNames(std::string_view clipName, Context& context) const {
    if (unknown_.empty()) return;
    const std::vector<std::string_view> names = rig_.nodeNames();
    const std::string& first = *unknown_.begin();
    const auto likely = names.empty() ? std::nullopt : likelyName(first, names);
    const bool isAmbiguous = std::ranges::count(names, first) > 1;
    context.report(unknownJointWarning.at(
        binding_.clipFile.start(),
        fmt::format("the clip '{}' in '{}' moves '{}'{}, but the model '{}' has {}", clipName,
                    binding_.clipFile.path, first,
                    unknown_.size() > 1 ? fmt::format(" and {} more", unknown_.size() - 1) : "",
                    binding_.modelPath,
                    isAmbiguous ? "several of that name" : "nothing of that name"),
        likely && !isAmbiguous
            ? fmt::format("the model has '{}'; export both with the same names", *likely)
            : "export both from the same skeleton"));
  }

  // Reports a scale track that mirrors its node. A mesh's winding is fixed for the rest pose, so
  // its triangles would turn inside out. Call `bind` on the track first.
  void reportMirroring(const Track& track, std::string_view clipName, Context& context) const {
    if (track.kind != TrackKind::Scale || rig_.joints[track.node].reach == 0) return;
    const kiln::Node node = model_.node(track.node);
    const auto volumeOf = [](const auto& scale) { return scale[0] * scale[1] * scale[2]; };
    // An artist hides a part with a scale of about 0, whose sign does not show.
    const auto mirrors = [&](float time) {
      return volumeOf(valueAt(track, {time})) * std::copysign(1, volumeOf(node.rest.scale)) <
             -1e-6 * std::abs(volumeOf(node.rest.scale));
    };
    if (std::ranges::none_of(track.times, mirrors)) return;
    context.report(leftOutWarning.lossAt(
        binding_.clipFile.start(),
        fmt::format("the clip '{}' mirrors the node '{}', which turns its triangles inside out",
                    clipName, node.name),
        "turn the node round instead, unless its effect draws both sides"));
  }

  // A bone's offset from its parent is the same in every pose. Where most offsets disagree, the two
  // files give their joints other axes or units, and the clip would twist or blow up the model.
  void reportOtherSkeleton(const SceneClip& clip, Context& context) const {
    if (binding_.modelPath.empty()) return;
    std::vector<bool> isMoved(nodes_.size());
    std::set<std::size_t> sliding;
    for (const Track& track : clip.tracks) {
      isMoved[track.node] = isMoved[track.node] || track.kind != TrackKind::MorphWeight;
      const auto isAway = [&](const Vector4& it) {
        return areFarApart(glm::make_vec3(it.data()), nodes_[track.node].local[3]);
      };
      if (track.kind == TrackKind::Translation && std::ranges::any_of(track.values, isAway))
        sliding.insert(track.node);
    }
    std::size_t boneCount = 0;
    std::vector<std::string_view> unlike;
    for (std::size_t number = 1; number < nodes_.size(); ++number) {
      const SceneNode& node = nodes_[number];
      if (!isMoved[node.parent]) continue;
      isMoved[number] = true;
      if (places_[number] == noParent || sliding.contains(number)) continue;
      const Point ofModel = pointOf(model_.node(places_[number]).rest.translation);
      if (glm::length(ofModel) < 1e-6) continue;
      ++boneCount;
      if (areFarApart(glm::dmat3(binding_.unitsAndAxes) * Point(node.local[3]), ofModel))
        unlike.push_back(node.name);
    }
    if (2 * unlike.size() <= boneCount) return;
    context.report(otherSkeletonWarning.at(
        binding_.clipFile.start(),
        fmt::format("most bones in '{}', such as '{}', have another direction or length than in "
                    "the model '{}'",
                    binding_.clipFile.path, unlike.back(), binding_.modelPath),
        "export both from one skeleton, in the same format and with the same options"));
  }

 private:
  // Characters of other proportions can share a clip, so a bone may have half or twice the length.
  static bool areFarApart(Point a, Point b) {
    return glm::distance(a, b) > 0.6 * std::max(glm::length(a), glm::length(b)) + 1e-6;
  }

  bool bindWeight(Track& track, const SceneNode& node) {
    const auto [first, count] = model_.node(track.node).morphWeights;
    const std::string& name = node.morphWeights[track.weight].name;
    const bool isInPlace =
        track.weight < count && model_.morphWeight(first + track.weight).name == name;
    const auto found = isInPlace
                           ? std::optional(first + track.weight)
                           : std::optional<std::size_t>(model_.findMorphWeight(track.node, name));
    if (!found && !rig_.droppedNames.contains(node.name)) unknown_.insert(node.name + '.' + name);
    track.weight = found.value_or(0);
    return found.has_value();
  }

  // The conversion is linear, so it serves for slopes too.
  void convert(Vector4& value, TrackKind kind) const {
    const Vector3 vector{value[0], value[1], value[2]};
    const LocalTransform all = inOtherSpace({vector, value, vector}, binding_.unitsAndAxes);
    const auto [x, y, z] = kind == TrackKind::Translation ? all.translation : all.scale;
    value = kind == TrackKind::Rotation ? all.rotation : Vector4{x, y, z};
    if (!std::isfinite(x + y + z))
      fail(binding_.clipFile.start(), "a clip goes past what a float can hold",
           "look at the setting scale");
  }

  std::span<const SceneNode> nodes_;
  const Rig& rig_;
  ModelView model_;
  const Binding& binding_;
  std::vector<std::uint32_t> places_;
  std::set<std::string> unknown_;
};

}  // namespace

const Warning otherSkeletonWarning{
    "other_skeleton", "A clip's file has other bones than its model, under the same names.", true};

const Warning unknownJointWarning{
    "unknown_joint", "A clip moves a node or a morph weight that its model does not have.", true};

BoundClip bindClip(Scene scene, const Rig& rig, const Binding& binding, Context& context) {
  BoundClip clip = std::move(scene.clips.front());
  for (Diagnostic& fault : std::exchange(clip.faults, {})) {
    if (fault.severity == Severity::Error) throw Failure(std::move(fault));
    context.report(std::move(fault));
  }
  Binder binder(scene, rig, binding);
  binder.reportOtherSkeleton(clip, context);
  for (Track& track : std::exchange(clip.tracks, {})) {
    if (!binder.bind(track)) continue;
    binder.reportMirroring(track, clip.name, context);
    clip.tracks.push_back(std::move(track));
  }
  binder.reportUnknownNames(clip.name, context);
  return clip;
}

}  // namespace kiln::pipeline
