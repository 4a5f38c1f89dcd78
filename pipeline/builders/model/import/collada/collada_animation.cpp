#include "pipeline/builders/model/import/collada/collada_animation.hpp"

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/baking.hpp"
#include "pipeline/builders/model/import/collada/collada_mesh.hpp"
#include "pipeline/builders/model/import/collada/collada_transform.hpp"
#include "pipeline/builders/model/import/conversions.hpp"
#include "pipeline/builders/settings.hpp"

namespace kiln::pipeline {
namespace {

// Collada has no frame rate.
constexpr double colladaFramesPerSecond = 30;

// A channel's target is "id/sid" or "id", and then perhaps a member: ".X", "(2)" or "(3)(0)".
struct ChannelTarget {
  explicit ChannelTarget(std::string_view text) {
    const std::size_t slash = text.rfind('/');
    const std::size_t end =
        std::min(slash == std::string_view::npos ? text.find('(') : text.find_first_of(".(", slash),
                 text.size());
    id = text.substr(0, std::min(text.find('/'), end));
    if (slash != std::string_view::npos) sid = text.substr(slash + 1, end - slash - 1);
    member = text.substr(end);
  }

  // Returns the first of the numbers that it names. Exporters give a matrix's column before its
  // row.
  std::size_t firstNumber() const {
    if (member.starts_with('.'))
      return member == ".ANGLE"   ? 3
             : member.size() == 2 ? std::string_view("XYZW").find(member[1])
                                  : SIZE_MAX;
    std::size_t place = 0;
    std::size_t stride = 1;
    for (const std::string_view index : split(member, '(')) {
      if (index.empty()) continue;
      const double number = numberIn(index.substr(0, index.size() - 1));
      if (!(number >= 0 && number < 1e6)) return SIZE_MAX;
      place += std::exchange(stride, 4) * static_cast<std::size_t>(number);
    }
    return place;
  }

  std::string_view id, sid, member;
};

// A Bézier tangent is a control point, as a time and a value or, in old files, as a value alone. A
// Hermite tangent is three times the way from the key to that point.
glm::dvec2 controlPointOf(std::span<const double> tangents, std::size_t number, std::size_t width,
                          const CurveKey& key, double seconds, bool isHermite) {
  const glm::dvec2 written = tangents.size() >= 2 * width
                                 ? glm::dvec2(tangents[2 * number], tangents[2 * number + 1])
                                 : glm::dvec2(key.time + seconds / 3, tangents[number]);
  return isHermite ? glm::dvec2(seconds, std::copysign(1, seconds) * written.y) / 3.0
                   : written - glm::dvec2(key.time, key.value);
}

// Returns a curve for each number in a row of the sampler's output.
std::vector<Curve> curvesOfSampler(ColladaFile& file, XmlElement sampler, Scene& scene) {
  const auto inputOf = [&](const char* semantic) {
    return sampler.find_child_by_attribute("input", "semantic", semantic);
  };
  const ColladaRows& times = file.rowsOf(requiredInput(file, sampler, "INPUT"), 1);
  const ColladaRows& values = file.rowsOf(requiredInput(file, sampler, "OUTPUT"), 1);
  if (values.count() < times.count())
    file.reject(sampler, fmt::format("has {} times and {} values", times.count(), values.count()));
  scene.countKeys(values.numbers.size() / 4, file.locate(sampler));
  std::vector<std::string_view> ways;
  if (inputOf("INTERPOLATION")) ways = file.wordsOf(inputOf("INTERPOLATION"));
  ways.resize(times.count(), ways.empty() ? "LINEAR" : ways.back());
  const auto tangentsOf = [&](const char* semantic) {
    const ColladaRows* rows =
        inputOf(semantic) ? &file.rowsOf(inputOf(semantic), values.width) : nullptr;
    return rows != nullptr && rows->count() >= times.count() ? rows : nullptr;
  };
  const ColladaRows* ins = tangentsOf("IN_TANGENT");
  const ColladaRows* outs = tangentsOf("OUT_TANGENT");
  std::vector<Curve> curves(times.count() == 0 ? 0 : values.width);
  for (std::size_t number = 0; number < curves.size(); ++number) {
    Curve& curve = curves[number];
    for (std::size_t key = 0; key < times.count(); ++key) {
      curve.push_back(
          {times[key][0], values[key][number],
           ways[key] == "STEP" ? CurveKey::Interpolation::Step : CurveKey::Interpolation::Linear});
      if (key == 0 || !isOneOf(ways[key - 1], "BEZIER HERMITE") || ins == nullptr ||
          outs == nullptr)
        continue;
      const double seconds = curve[key].time - curve[key - 1].time;
      const bool isHermite = ways[key - 1] == "HERMITE";
      curve[key - 1].interpolation = CurveKey::Interpolation::Bezier;
      curve[key - 1].after = controlPointOf((*outs)[key - 1], number, values.width, curve[key - 1],
                                            seconds, isHermite);
      curve[key].before =
          controlPointOf((*ins)[key], number, values.width, curve[key], -seconds, isHermite);
    }
    requireSoundKeys(curve, "a <sampler>", file.locate(sampler));
  }
  return curves;
}

LocalTransform partWay(const LocalTransform& from, const LocalTransform& to, double share) {
  return {vectorOf(glm::mix(pointOf(from.translation), pointOf(to.translation), share)),
          vectorOf(glm::slerp(quaternionOf(from.rotation), quaternionOf(to.rotation), share)),
          vectorOf(glm::mix(pointOf(from.scale), pointOf(to.scale), share))};
}

class ColladaClipReader {
 public:
  ColladaClipReader(ColladaFile& file, const ColladaTargets& targets, Scene& scene, SceneClip& clip)
      : file_(file), targets_(targets), scene_(scene), clip_(clip) {}

  // `source` is an <animation_clip>, or empty.
  void read(std::span<const XmlElement> animations, XmlElement source) {
    for (const XmlElement animation : animations) {
      animation.find_node([&](XmlElement it) {
        if (isNamed(it, "channel")) readChannel(it);
        return false;
      });
    }
    const std::vector<Moment> moments = chooseMoments(source);
    for (auto& [place, node] : nodes_) bakeNode(place, node, moments);
    for (auto& [track, curve] : weights_) {
      scene_.countKeys(moments.size(), file_.start());
      for (const Moment moment : moments)
        track.values.push_back({vectorOf(Point(valueAt(curves_[curve].keys, moment)))[0]});
      addTrack(std::move(track), moments, clip_, file_.start());
    }
  }

 private:
  struct ReadCurve {
    Curve keys;
    bool isOfMatrix = false;
  };

  // One curve, and which number of which step it replaces.
  struct Driver {
    std::size_t curve, step, number;
  };

  struct AnimatedNode {
    std::vector<ColladaStep> steps;
    std::vector<Driver> drivers;
  };

  void readChannel(XmlElement channel) {
    const std::size_t first = curves_.size();
    for (Curve& curve : curvesOfSampler(file_, file_.follow(channel, "source", "sampler"), scene_))
      curves_.push_back({std::move(curve)});
    const ChannelTarget target(attributeOf(channel, "target"));
    if (driveNodes(target, first) || driveWeights(target, first)) return;
    const auto changes = [](const ReadCurve& it) {
      return std::ranges::adjacent_find(it.keys, std::not_equal_to(), &CurveKey::value) !=
             it.keys.end();
    };
    if (std::ranges::any_of(std::span(curves_).subspan(first), changes))
      noteUnbuiltTrack(clip_, file_.locate(channel),
                       fmt::format("'{}'", target.sid.empty() ? target.id : target.sid));
    curves_.resize(first);
  }

  // A node that is not in the scene has nothing to show.
  bool driveNodes(const ChannelTarget& target, std::size_t firstCurve) {
    const XmlElement element = file_.find(target.id, "node");
    if (!element) return false;
    const std::vector<ColladaStep> steps = stepsOfNode(file_, element);
    const auto step = std::ranges::find(
        steps, target.sid, [](const ColladaStep& it) { return attributeOf(it.element, "sid"); });
    const std::size_t firstNumber = target.firstNumber();
    if (step == steps.end() || firstNumber >= step->numbers.size() ||
        curves_.size() - firstCurve > step->numbers.size() - firstNumber)
      return false;
    for (auto [it, end] = targets_.nodes.equal_range(element); it != end; ++it) {
      AnimatedNode& node = nodes_.try_emplace(it->second, AnimatedNode{steps}).first->second;
      for (std::size_t curve = firstCurve; curve < curves_.size(); ++curve) {
        curves_[curve].isOfMatrix = isNamed(step->element, "matrix");
        node.drivers.push_back({curve, static_cast<std::size_t>(step - steps.begin()),
                                firstNumber + curve - firstCurve});
      }
    }
    return true;
  }

  bool driveWeights(const ChannelTarget& target, std::size_t firstCurve) {
    XmlElement source = file_.find(target.id, "source float_array");
    if (isNamed(source, "float_array")) source = source.parent();
    if (target.firstNumber() == SIZE_MAX) return false;
    for (auto [it, end] = targets_.weights.equal_range(source); it != end; ++it) {
      const auto [node, firstWeight] = it->second;
      for (std::size_t curve = firstCurve; curve < curves_.size(); ++curve) {
        const std::size_t weight = firstWeight + target.firstNumber() + curve - firstCurve;
        if (weight < scene_.nodes[node].morphWeights.size())
          weights_.emplace_back(Track{node, TrackKind::MorphWeight, weight}, curve);
      }
    }
    return targets_.weights.contains(source);
  }

  // A modelling program turns from one matrix to the next, where a mix of their numbers would
  // shrink. So a matrix is worked out only at keys.
  std::vector<Moment> chooseMoments(XmlElement source) {
    const double start = source.attribute("start").as_double();
    double end = start;
    for (const ReadCurve& curve : curves_) end = std::max(end, curve.keys.back().time);
    if (const double stated = source.attribute("end").as_double(); stated > start) end = stated;
    if (!std::isfinite(end - start))
      file_.reject(source, "has a start or an end that is not finite");
    BakingMoments moments(start, end);
    for (const ReadCurve& curve : curves_)
      moments.add(curve.keys, curve.isOfMatrix ? 0 : colladaFramesPerSecond, file_.start());
    return std::move(moments).finish(clip_);
  }

  void bakeNode(std::size_t place, AnimatedNode& node, std::span<const Moment> moments) {
    const bool hasOnlyMatrices =
        std::ranges::all_of(node.drivers, [&](Driver it) { return curves_[it.curve].isOfMatrix; });
    const std::vector<Moment> own =
        hasOnlyMatrices ? keysAmong(moments, node) : std::vector(moments.begin(), moments.end());
    scene_.countKeys(own.size() * (1 + node.drivers.size() / 32), file_.start());
    BakedNode baked{place};
    for (const Driver& driver : node.drivers) {
      const std::string_view step = node.steps[driver.step].element.name();
      for (std::size_t kind = 0; const char* name : {"translate", "rotate", "scale"})
        baked.isKeyed[kind++] |= step == name || step == "matrix";
    }
    for (const Moment& moment : own) {
      const bool isAnEnd = &moment == &own.front() || &moment == &own.back();
      baked.keys.push_back(hasOnlyMatrices && isAnEnd ? partsBetweenKeys(moment.time, place, node)
                                                      : partsAt(moment, place, node));
    }
    addTracks(baked, own, scene_, clip_, file_.start());
  }

  // Exporters write matrices with as few as six digits, so a little shear is only rounding.
  LocalTransform partsAt(Moment moment, std::size_t place, AnimatedNode& node) {
    for (const auto [curve, step, number] : node.drivers)
      node.steps[step].numbers[number] = valueAt(curves_[curve].keys, moment);
    const Transform matrix = productOf(node.steps);
    if (shearOf(matrix) > 1e-3)
      noteUnbuiltTrack(clip_, file_.start(),
                       fmt::format("a shear of '{}'", scene_.nodes[place].name));
    return withoutShear(matrix);
  }

  // A clip may start or end between two keys of a matrix.
  LocalTransform partsBetweenKeys(double time, std::size_t place, AnimatedNode& node) {
    const std::set<double> times = keyTimesOf(node);
    const auto next = times.lower_bound(time);
    if (next == times.begin() || next == times.end() || *next == time)
      return partsAt({time}, place, node);
    const double last = *std::prev(next);
    return partWay(partsAt({last}, place, node), partsAt({*next, true}, place, node),
                   (time - last) / (*next - last));
  }

  std::set<double> keyTimesOf(const AnimatedNode& node) const {
    std::set<double> times;
    for (const Driver& driver : node.drivers) {
      for (const CurveKey& key : curves_[driver.curve].keys) times.insert(key.time);
    }
    return times;
  }

  std::vector<Moment> keysAmong(std::span<const Moment> moments, const AnimatedNode& node) const {
    std::set<double> times = keyTimesOf(node);
    times.insert({moments.front().time, moments.back().time});
    std::vector<Moment> keys;
    std::ranges::copy_if(moments, std::back_inserter(keys),
                         [&](Moment it) { return times.contains(it.time); });
    return keys;
  }

  ColladaFile& file_;
  const ColladaTargets& targets_;
  Scene& scene_;
  SceneClip& clip_;
  std::vector<ReadCurve> curves_;
  std::map<std::size_t, AnimatedNode> nodes_;           // By their places in the scene.
  std::vector<std::pair<Track, std::size_t>> weights_;  // Each with its curve.
};

}  // namespace

void addColladaClips(ColladaFile& file, const ColladaTargets& targets, Scene& scene) {
  for (const XmlElement source :
       file.root().child("library_animation_clips").children("animation_clip")) {
    addClip(scene, nameOrIdOf(source), [&](SceneClip& clip) {
      std::vector<XmlElement> animations;
      for (const XmlElement it : source.children("instance_animation"))
        animations.push_back(file.follow(it, "url", "animation"));
      ColladaClipReader(file, targets, scene, clip).read(animations, source);
    });
  }
  const auto all = file.root().children("library_animations");
  const std::vector<XmlElement> libraries(all.begin(), all.end());
  const auto hasChannel = [](XmlElement it) {
    return !it.find_node([](XmlElement inner) { return isNamed(inner, "channel"); }).empty();
  };
  if (scene.clips.empty() && std::ranges::any_of(libraries, hasChannel))
    addClip(scene, "", [&](SceneClip& clip) {
      ColladaClipReader(file, targets, scene, clip).read(libraries, {});
    });
}

}  // namespace kiln::pipeline
