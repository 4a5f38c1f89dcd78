#include "pipeline/builders/clip/compression.hpp"

#include "pipeline/builders/clip/error_metric.hpp"

namespace kiln::pipeline {
namespace {

// How the allowed error is shared out. These were tuned for the smallest clips of a character.
constexpr double shareOfScale = 1.0 / 8;
constexpr double shareOfTranslation = 0.5;
constexpr double shareOfJoint = 0.6;  // For where a joint is, if it turns by itself.
constexpr double mostForJoint = 0.9;  // A joint that is farther off gets a track to bring it back.

// A ball in a node's space, at which the node's error is measured. A radius of 0 marks the origin
// of a child that has a rotation track, and whose ball is measured with that child.
struct Probe {
  Point place{0};
  double radius = 0;
};

// A node's probes are its own ball, and those of the nodes that it carries rigidly.
std::vector<std::vector<Probe>> probesOf(const SampledClip& clip, std::span<const double> radii,
                                         double allowedError) {
  std::vector<std::vector<Probe>> probes;
  for (const double radius : radii) probes.push_back({{Point(0), radius}});
  for (std::size_t number = clip.nodes.size(); number-- > 0;) {
    const SampledNode& node = clip.nodes[number];
    std::vector<Probe>& own = probes[number];
    double extent = 0;
    for (const Probe& probe : own)
      extent = std::max(extent, glm::length(probe.place) + probe.radius);
    constexpr std::size_t mostProbes = 24;
    if (own.size() > mostProbes) own = {{Point(0), extent}};
    if (node.parent == noParent) continue;
    LocalTransform first = node.at(0);
    double move = 0;
    double turn = 0;
    for (const LocalTransform& key : node.keys) {
      if (largestOf(key.scale) > largestOf(first.scale)) first.scale = key.scale;
      move = std::max(move, glm::distance(pointOf(key.translation), pointOf(first.translation)));
      const glm::dquat change =
          quaternionOf(key.rotation) * glm::conjugate(quaternionOf(first.rotation));
      turn = std::max(turn, 2 * glm::length(Point(change.x, change.y, change.z)));
    }
    const double scale = largestOf(first.scale);
    const bool moves = move > allowedError / 4;
    const bool turns = turn * extent * scale > allowedError / 4;
    std::vector<Probe>& ofParent = probes[node.parent];
    if (turns && !moves) ofParent.push_back({pointOf(first.translation)});
    if (moves && !turns) ofParent[0].radius = std::max(ofParent[0].radius, extent * scale);
    if (moves || turns) continue;
    for (const Probe& probe : own)
      ofParent.push_back({transformOf(first) * glm::dvec4(probe.place, 1), probe.radius * scale});
  }
  return probes;
}

// Where a node is in each frame: truly, and as the game will have it.
struct Placements {
  std::vector<Transform> exact;
  std::vector<Transform> lossy;
};

class NodeCompressor {
 public:
  NodeCompressor(const SampledClip& clip, std::uint32_t number, const Placements& parent,
                 std::span<const Probe> probes, double allowedError, PackedClip& packed)
      : clip_(clip),
        node_(clip.nodes[number]),
        number_(number),
        frameCount_(clip.times.size()),
        parent_(parent),
        probes_(probes),
        allowed_(allowedError),
        packed_(packed) {}

  Placements compress() && {
    for (std::size_t frame = 0; frame < frameCount_; ++frame) {
      own_.exact.push_back(parent_.exact[frame] * transformOf(node_.at(frame)));
      for (int axis = 0; axis < 3; ++axis)
        parentScale_ = std::max(parentScale_, glm::length(parent_.exact[frame][axis]));
    }
    chooseScales();
    chooseTranslations();
    const std::vector<glm::dquat> rotations = chooseRotations();
    for (std::size_t frame = 0; frame < frameCount_; ++frame)
      own_.lossy.push_back(placementWith(frame, rotations[frame]));
    return std::move(own_);
  }

 private:
  // The tracks of a translation or a scale, and the values that they give.
  struct VectorTracks {
    std::vector<ScalarTrack> tracks;
    std::vector<Point> values;
  };

  // An additive clip stores what must be added to the base to give each value, on top of `neutral`.
  VectorTracks quantizeVectors(std::span<const Point> wanted, Vector3 LocalTransform::*part,
                               double tolerance) const {
    const Vector3& base = node_.base.*part;
    const std::size_t firstPlace =
        number_ * floatsInTransform + (part == &LocalTransform::scale ? 7 : 0);
    VectorTracks result{{}, std::vector(frameCount_, pointOf(base))};
    std::vector<double> values(frameCount_);
    for (int axis = 0; axis < 3; ++axis) {
      for (std::size_t frame = 0; frame < frameCount_; ++frame) values[frame] = wanted[frame][axis];
      std::optional<ScalarTrack> track = quantizeScalars(values, base[axis], tolerance);
      if (!track) continue;
      for (std::size_t frame = 0; frame < frameCount_; ++frame)
        result.values[frame][axis] = track->at(frame);
      track->place = static_cast<std::uint32_t>(firstPlace + axis);
      if (clip_.isAdditive) track->base += (LocalTransform().*part)[axis] - base[axis];
      result.tracks.push_back(std::move(*track));
    }
    return result;
  }

  std::vector<Point> keep(VectorTracks chosen) {
    std::ranges::move(chosen.tracks, std::back_inserter(packed_.scalars));
    return std::move(chosen.values);
  }

  std::vector<Point> keysOf(Vector3 LocalTransform::*part) const {
    std::vector<Point> keys;
    for (std::size_t frame = 0; frame < frameCount_; ++frame)
      keys.push_back(pointOf(node_.at(frame).*part));
    return keys;
  }

  void chooseScales() {
    double extent = 0;
    for (const Probe& probe : probes_)
      extent = std::max(extent, glm::length(probe.place) + probe.radius);
    scales_ = keep(quantizeVectors(keysOf(&LocalTransform::scale), &LocalTransform::scale,
                                   allowed_ * shareOfScale / (extent * parentScale_)));
  }

  double errorOfTranslations(std::span<const Point> translations) const {
    double largest = 0;
    for (std::size_t frame = 0; frame < frameCount_; ++frame)
      largest =
          std::max(largest, glm::distance(parent_.lossy[frame] * glm::dvec4(translations[frame], 1),
                                          own_.exact[frame][3]));
    return largest;
  }

  void chooseTranslations() {
    constexpr auto part = &LocalTransform::translation;
    std::vector<Point> wanted = keysOf(part);
    double tolerance = allowed_ * shareOfTranslation / parentScale_;
    VectorTracks chosen = quantizeVectors(wanted, part, tolerance / 2);
    const bool isConstant =
        std::ranges::all_of(chosen.tracks, [](const ScalarTrack& it) { return it.width == 0; });
    if (!isConstant || errorOfTranslations(chosen.values) > allowed_ * mostForJoint) {
      for (std::size_t frame = 0; frame < frameCount_; ++frame) {
        if (const auto undone = inParentsSpace(frame)) wanted[frame] = (*undone)[3];
      }
      for (int tries = 0; tries < 8; ++tries, tolerance *= 0.85) {
        chosen = quantizeVectors(wanted, part, tolerance);
        if (errorOfTranslations(chosen.values) <= allowed_ * shareOfTranslation) break;
      }
    }
    translations_ = keep(std::move(chosen));
  }

  // Returns the local transform that would put the node exactly right under its lossy parent. There
  // is none under a parent that is shrunk to almost nothing.
  std::optional<Transform> inParentsSpace(std::size_t frame) const {
    if (!(std::abs(glm::determinant(glm::dmat3(parent_.lossy[frame]) / parentScale_)) > 1e-4))
      return std::nullopt;
    return glm::inverse(parent_.lossy[frame]) * own_.exact[frame];
  }

  glm::dmat3 axesWith(std::size_t frame, const glm::dquat& rotation) const {
    glm::dmat3 axes = glm::mat3_cast(rotation);
    for (int axis = 0; axis < 3; ++axis) axes[axis] *= scales_[frame][axis];
    return axes;
  }

  Transform placementWith(std::size_t frame, const glm::dquat& rotation) const {
    Transform local(axesWith(frame, rotation));
    local[3] = {translations_[frame], 1};
    return parent_.lossy[frame] * local;
  }

  // Turns the true rotation by the small angle that brings the probes nearest to their true places,
  // in the sense of least squares.
  glm::dquat aimedRotation(std::size_t frame) const {
    const glm::dquat rotation = glm::normalize(quaternionOf(node_.at(frame).rotation));
    const std::optional<Transform> wanted = inParentsSpace(frame);
    if (!wanted) return rotation;
    const glm::dmat3 axes = axesWith(frame, rotation);
    glm::dmat3 inertia(0);
    Point torque(0);
    const auto pull = [&](Point place, double weight) {
      const Point now = axes * place;
      inertia += weight * (glm::dmat3(glm::dot(now, now)) - glm::outerProduct(now, now));
      torque += weight *
                glm::cross(now, Point(*wanted * glm::dvec4(place, 1)) - translations_[frame] - now);
    };
    for (const Probe& probe : probes_) {
      if (probe.radius == 0) pull(probe.place, 1);
      for (int side = 0; side < 6 && probe.radius > 0; ++side)
        pull(probe.place + glm::dmat3(side < 3 ? probe.radius : -probe.radius)[side % 3], 0.5);
    }
    const Point turn = glm::inverse(inertia) * torque;
    return glm::length(turn) < 0.1 ? glm::normalize(glm::dquat(1, turn / 2.0)) * rotation
                                   : rotation;
  }

  // Calls use(probe's number, its error). `stretch` is the Frobenius norm of the axes' error, over
  // the root of 2. Where that error is a rotation, this is the farthest that it moves a unit
  // vector.
  template <typename Use>
  void measureProbes(std::size_t frame, const glm::dquat& rotation, Use use) const {
    const glm::dmat3 parent(parent_.lossy[frame]);
    const glm::dmat3 axes = parent * axesWith(frame, rotation) - glm::dmat3(own_.exact[frame]);
    const Point origin =
        parent * translations_[frame] + Point(parent_.lossy[frame][3] - own_.exact[frame][3]);
    const double stretch = std::sqrt(
        (glm::dot(axes[0], axes[0]) + glm::dot(axes[1], axes[1]) + glm::dot(axes[2], axes[2])) / 2);
    for (std::size_t at = 0; at < probes_.size(); ++at)
      use(at, glm::length(origin + axes * probes_[at].place) + probes_[at].radius * stretch);
  }

  bool isGoodThroughout(const glm::dquat& rotation, double share) const {
    bool isGood = true;
    for (std::size_t frame = 0; frame < frameCount_ && isGood; ++frame) {
      measureProbes(frame, rotation, [&](std::size_t at, double error) {
        isGood &= error <= allowed_ * share * (probes_[at].radius > 0 ? 1 : mostForJoint);
      });
    }
    return isGood;
  }

  // A probe's limit is raised to the error that it has with an unquantized rotation. Otherwise no
  // count of bits would pass.
  RotationTrack quantizeAimed(const glm::dquat& fromStored) const {
    std::vector<glm::dquat> wanted;
    std::vector<double> limits;
    for (std::size_t frame = 0; frame < frameCount_; ++frame) {
      const glm::dquat aimed = aimedRotation(frame);
      wanted.push_back(glm::conjugate(fromStored) * aimed);
      measureProbes(frame, aimed, [&](std::size_t at, double least) {
        limits.push_back(probes_[at].radius > 0
                             ? std::max(allowed_, least + allowed_ / 64)
                             : std::max({allowed_ * shareOfJoint, std::lerp(least, allowed_, 0.25),
                                         least + allowed_ / 64}));
      });
    }
    return quantizeRotations(wanted, [&](std::size_t frame, const glm::dquat& stored) {
      double worst = 0;
      measureProbes(frame, fromStored * stored, [&](std::size_t at, double error) {
        worst = std::max(worst, error / limits[frame * probes_.size() + at]);
      });
      return worst;
    });
  }

  // It tries no track, then a constant one, and then one with keys.
  std::vector<glm::dquat> chooseRotations() {
    const glm::dquat base = glm::normalize(quaternionOf(node_.base.rotation));
    std::vector rotations(frameCount_, base);
    if (isGoodThroughout(base, node_.at(0).rotation == node_.base.rotation ? 1 : 0.5))
      return rotations;
    const glm::dquat fromStored = clip_.isAdditive ? base : glm::dquat(1, 0, 0, 0);
    RotationTrack track = constantRotation(
        glm::conjugate(fromStored) * glm::normalize(quaternionOf(node_.at(0).rotation)),
        frameCount_);
    if (!isGoodThroughout(fromStored * track.rotationOf({}), 1)) track = quantizeAimed(fromStored);
    for (std::size_t frame = 0; frame < frameCount_; ++frame)
      rotations[frame] = fromStored * track.rotationOf(track.fields[frame]);
    track.place = number_;
    packed_.rotations.push_back(std::move(track));
    return rotations;
  }

  const SampledClip& clip_;
  const SampledNode& node_;
  std::uint32_t number_;
  std::size_t frameCount_;
  const Placements& parent_;
  std::span<const Probe> probes_;
  double allowed_;
  PackedClip& packed_;
  double parentScale_ = 1e-30;
  std::vector<Point> scales_;
  std::vector<Point> translations_;
  Placements own_;
};

// A weight is kept to half of the allowed error, as if its morph moved a vertex by 1.
void compressWeights(const SampledClip& clip, double allowedError, PackedClip& packed) {
  for (std::uint32_t number = 0; number < clip.weights.size(); ++number) {
    const auto& [base, keys] = clip.weights[number];
    if (keys.empty()) continue;
    std::optional<ScalarTrack> track = quantizeScalars(
        std::vector<double>(keys.begin(), keys.end()), base, std::min(allowedError, 0.01) / 2);
    if (!track) continue;
    track->place = number;
    if (clip.isAdditive) track->base -= base;
    packed.weights.push_back(std::move(*track));
  }
}

}  // namespace

// Only the nodes that have keys, and those above them, are worked on. Their placements are kept
// until their last such child is done.
PackedClip compress(const SampledClip& clip, std::span<const double> radii, double allowedError) {
  std::vector<std::size_t> childrenLeft(clip.nodes.size());
  const auto isNeeded = [&](std::size_t number) {
    return !clip.nodes[number].keys.empty() || childrenLeft[number] > 0;
  };
  for (std::size_t number = clip.nodes.size(); number-- > 0;) {
    if (isNeeded(number) && clip.nodes[number].parent != noParent)
      ++childrenLeft[clip.nodes[number].parent];
  }
  const std::vector probes = probesOf(clip, radii, allowedError);
  const std::vector unmoved(clip.times.size(), Transform(1));
  std::map<std::uint32_t, Placements> placements{{noParent, {unmoved, unmoved}}};
  PackedClip packed;
  for (std::uint32_t number = 0; number < clip.nodes.size(); ++number) {
    if (!isNeeded(number)) continue;
    const std::uint32_t parent = clip.nodes[number].parent;
    Placements own =
        NodeCompressor(clip, number, placements.at(parent), probes[number], allowedError, packed)
            .compress();
    if (childrenLeft[number] > 0) placements[number] = std::move(own);
    if (parent != noParent && --childrenLeft[parent] == 0) placements.erase(parent);
  }
  compressWeights(clip, allowedError, packed);
  return packed;
}

}  // namespace kiln::pipeline
