#include "pipeline/builders/model/import/gltf/gltf_animation.hpp"

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/conversions.hpp"
#include "pipeline/builders/model/import/gltf/gltf_accessor.hpp"
#include "pipeline/builders/settings.hpp"

namespace kiln::pipeline {
namespace {

using Scalar = std::array<float, 1>;

// In the order of TrackKind.
constexpr std::string_view animatedPaths[] = {"translation", "rotation", "scale", "weights"};

KeyInterpolation interpolationOf(Value name) {
  const std::string word = textOr(name, "LINEAR");
  if (!isOneOf(word, "STEP LINEAR CUBICSPLINE")) name.expected("STEP, LINEAR or CUBICSPLINE");
  return word == "STEP"     ? KeyInterpolation::Step
         : word == "LINEAR" ? KeyInterpolation::Linear
                            : KeyInterpolation::Cubic;
}

class GltfClipReader {
 public:
  GltfClipReader(GltfFile& file, std::span<const std::size_t> places, Scene& scene, SceneClip& clip)
      : file_(file), places_(places), scene_(scene), clip_(clip) {}

  void read(Value animation) {
    const std::vector<Value> samplers = itemsOf(fieldOf(animation, "samplers"));
    for (const Value channel : itemsOf(fieldOf(animation, "channels"))) {
      const Value sampler = requiredField(channel, "sampler");
      if (wholeNumber(sampler) >= samplers.size())
        sampler.reject(
            fmt::format("is {}, and there are {} samplers", sampler.describe(), samplers.size()));
      if (const auto target = targetOf(requiredField(channel, "target")))
        readKeys(samplers[wholeNumber(sampler)], *target);
    }
  }

 private:
  // What a channel animates. Its keys hold a value for each of its tracks, of which only morph
  // weights have several.
  struct ChannelTarget {
    Track first;
    std::size_t trackCount = 1;
  };

  // With KHR_animation_pointer, a text such as "/nodes/2/scale" or "/nodes/2/weights/0" says what
  // is animated.
  std::optional<ChannelTarget> targetOf(Value target) {
    std::string path = textOr(requiredField(target, "path"));
    const Value written = fieldOf(target, "node");
    double node = written ? written.number() : std::nan("");
    std::optional<double> weight;
    if (const Value pointer = fieldOf(extensionIn(target, "KHR_animation_pointer"), "pointer")) {
      const std::vector<std::string_view> steps = split(pointer.text(), '/');
      if (steps.size() == 5 && steps[3] == "weights") weight = numberIn(steps[4]);
      const bool isOfNode = (steps.size() == 4 || weight) && steps[1] == "nodes";
      node = isOfNode ? numberIn(steps[2]) : 0;
      path = isOfNode ? steps[3] : pointer.text();
    } else if (!written) {
      return std::nullopt;  // The specification says to ignore such a channel.
    }
    const auto* kind = std::ranges::find(animatedPaths, path);
    if (kind == std::end(animatedPaths)) {
      noteUnbuiltTrack(clip_, target.location(), fmt::format("'{}'", path));
      return std::nullopt;
    }
    if (!(node >= 0 && node < static_cast<double>(places_.size())))
      target.reject(fmt::format("has the node {}, and there are {} nodes", node, places_.size()));
    Track track{places_[static_cast<std::size_t>(node)],
                static_cast<TrackKind>(kind - animatedPaths)};
    if (track.kind != TrackKind::MorphWeight) return ChannelTarget{track};
    const std::size_t weightCount = scene_.nodes[track.node].morphWeights.size();
    if (!weight) return ChannelTarget{track, weightCount};
    if (!(*weight >= 0 && *weight < static_cast<double>(weightCount)))
      target.reject(fmt::format("has the weight {}, and its node has {}", *weight, weightCount));
    track.weight = static_cast<std::size_t>(*weight);
    return ChannelTarget{track};
  }

  // Many channels share their times.
  const std::vector<float>& timesOf(Value input) {
    std::vector<float>& times = times_[wholeNumber(input)];
    if (!times.empty()) return times;
    for (const auto [time] : readAccessor<Scalar>(file_, input)) {
      if (!times.empty() && time < times.back())
        input.reject(fmt::format("has its keys out of order: the time {} comes after {}", time,
                                 times.back()),
                     "export the model again");
      times.push_back(time);
    }
    if (times.empty()) input.reject("has no keys");
    clip_.duration = std::max(clip_.duration, times.back());
    return times;
  }

  std::vector<Vector4> valuesOf(Value output, TrackKind kind) {
    scene_.countKeys(wholeNumber(fieldOf(file_.item("accessors", output), "count")), file_.start());
    std::vector<Vector4> values;
    if (kind == TrackKind::Rotation) return readAccessor<Vector4>(file_, output);
    if (kind == TrackKind::MorphWeight) {
      for (const auto [weight] : readAccessor<Scalar>(file_, output)) values.push_back({weight});
    } else {
      for (const auto [x, y, z] : readAccessor<Vector3>(file_, output)) values.push_back({x, y, z});
    }
    return values;
  }

  void readKeys(Value sampler, const ChannelTarget& target) {
    auto [track, trackCount] = target;
    track.times = timesOf(requiredField(sampler, "input"));
    track.interpolation = interpolationOf(fieldOf(sampler, "interpolation"));
    if (trackCount == 0) return;
    const std::size_t valuesInKey = track.interpolation == KeyInterpolation::Cubic ? 3 : 1;
    const Value output = requiredField(sampler, "output");
    const std::vector<Vector4> values = valuesOf(output, track.kind);
    if (const std::size_t wanted = track.times.size() * valuesInKey * trackCount;
        values.size() != wanted)
      output.reject(fmt::format("has {} elements, and its {} keys need {}", values.size(),
                                track.times.size(), wanted));
    for (std::size_t at = valuesInKey / 2; at < values.size() && track.kind == TrackKind::Rotation;
         at += valuesInKey) {
      if (std::ranges::count(values[at], 0.0F) == 4)
        output.reject(
            fmt::format("has a zero quaternion in its element {}, which is no rotation", at),
            "mend the model or its exporter");
    }
    for (std::size_t number = 0; number < trackCount; ++number, ++track.weight) {
      Track& added = clip_.tracks.emplace_back(track);
      for (std::size_t at = number; at < values.size(); at += trackCount)
        added.values.push_back(values[at]);
    }
  }

  GltfFile& file_;
  std::span<const std::size_t> places_;
  Scene& scene_;
  SceneClip& clip_;
  std::map<std::size_t, std::vector<float>> times_;  // By their accessors.
};

}  // namespace

void addGltfClips(GltfFile& file, std::span<const std::size_t> places, Scene& scene) {
  for (const Value animation : file.list("animations")) {
    const Value name = animation.isTable() ? fieldOf(animation, "name") : Value();
    addClip(scene, name && name.isText() ? textOr(name) : "",
            [&](SceneClip& clip) { GltfClipReader(file, places, scene, clip).read(animation); });
  }
}

}  // namespace kiln::pipeline
