#include "pipeline/builders/model/import/fbx/fbx_curves.hpp"

#include <fmt/format.h>

namespace kiln::pipeline {
namespace {

enum KeyFlag : std::uint32_t {
  ConstantKey = 0x2,
  CubicKey = 0x8,
  ConstantNext = 0x100,  // On a cubic key, this bit means an automatic tangent.
  TcbTangent = 0x200,
  UserTangent = 0x400,
  Clamped = 0x1000,
  TimeIndependent = 0x2000,
  ClampedProgressively = 0x4000,
  WeightedRight = 0x1000000,
  WeightedNextLeft = 0x2000000
};

// What a run of keys share. `data` has the slope after a key, the slope before the next, and their
// weights; or else a tension, a continuity and a bias.
struct KeyAttributes {
  std::uint32_t flags = 0;
  std::array<float, 3> data{};

  bool has(std::uint32_t flag) const { return (flags & flag) != 0; }
  // A weight is a control point's share of the time between two keys. Both are packed in one float.
  double weight(KeyFlag which) const {
    const std::uint32_t both = std::bit_cast<std::uint32_t>(data[2]);
    if (!has(which) || has(TcbTangent)) return 1.0 / 3;
    return (which == WeightedRight ? both & 0xFFFF : both >> 16) / 9999.0;
  }
};

std::uint32_t bitsOf(double number) {
  return std::abs(number) < 0x1p32 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(number))
                                   : 0;
}

// Returns the attributes of each key. A text file writes the floats' bits as whole numbers.
std::vector<KeyAttributes> attributesOf(const FbxDocument& document, const FbxRecord& curve,
                                        std::size_t keyCount) {
  const std::vector flags = document.numbersOf(curve["KeyAttrFlags"]);
  const std::vector data = document.numbersOf(curve["KeyAttrDataFloat"]);
  const std::vector counts = document.numbersOf(curve["KeyAttrRefCount"]);
  std::vector<KeyAttributes> all;
  for (std::size_t run = 0; run < std::min(flags.size(), counts.size()); ++run) {
    KeyAttributes shared{bitsOf(flags[run])};
    for (std::size_t at = 0; at < shared.data.size() && 4 * run + at < data.size(); ++at) {
      const double number = data[4 * run + at];
      shared.data[at] = !document.isBinary() && number == std::floor(number)
                            ? std::bit_cast<float>(bitsOf(number))
                            : static_cast<float>(std::clamp(number, -1e38, 1e38));
    }
    all.resize(std::min(all.size() + bitsOf(counts[run]), keyCount), shared);
  }
  all.resize(keyCount);
  return all;
}

// The chords on either side of a key. At an end of the curve, both are the one that is there.
struct Chords {
  glm::dvec2 before;
  glm::dvec2 after;
  bool isAtEnd;

  Chords(const Curve& curve, std::size_t key) : isAtEnd(key == 0 || key + 1 == curve.size()) {
    const auto chordTo = [&](std::size_t to) {
      return glm::dvec2(curve[to].time - curve[to - 1].time, curve[to].value - curve[to - 1].value);
    };
    before = chordTo(std::max<std::size_t>(key, 1));
    after = chordTo(std::min(key + 1, curve.size() - 1));
  }
};

// The file does not hold an automatic tangent's slope. The usual kind, from Maya, is flat at the
// ends and never overshoots a neighbour.
double automaticSlope(const Chords& chords, const KeyAttributes& key) {
  const auto [before, after, isAtEnd] = chords;
  if (key.has(Clamped) && (before.y == 0 || after.y == 0)) return 0;
  double slope = (before.y + after.y) / (before.x + after.x);
  if (!key.has(TimeIndependent))
    slope = (slope +
             std::lerp(before.y / before.x, after.y / after.x, before.x / (before.x + after.x))) /
            2;
  if (!key.has(ClampedProgressively)) return slope;
  if (isAtEnd || before.y * after.y <= 0) return 0;
  return std::copysign(std::min({std::abs(slope), 3 * std::abs(before.y) / before.x,
                                 3 * std::abs(after.y) / after.x}),
                       slope);
}

// These are Kochanek and Bartels's tangents. `side` is -1 before the key, and 1 after it.
double tcbSlope(const Chords& chords, const KeyAttributes& key, double side) {
  const auto [tension, continuity, bias] = key.data;
  return (1 - tension) *
         ((1 + bias) * (1 + side * continuity) * chords.before.y +
          (1 - bias) * (1 - side * continuity) * chords.after.y) /
         (chords.before.x + chords.after.x);
}

void addControlPoints(Curve& curve, std::span<const KeyAttributes> attributes) {
  const auto slopeAt = [&](std::size_t key, double side, double stored) {
    const KeyAttributes& own = attributes[key];
    if (!own.has(CubicKey) || own.has(UserTangent)) return stored;
    const Chords chords(curve, key);
    if (chords.before.x == 0 || chords.after.x == 0) return 0.0;
    return own.has(TcbTangent) ? tcbSlope(chords, own, side) : automaticSlope(chords, own);
  };
  for (std::size_t key = 0; key + 1 < curve.size(); ++key) {
    const KeyAttributes& own = attributes[key];
    if (own.has(ConstantKey))
      curve[key].interpolation =
          own.has(ConstantNext) ? CurveKey::Interpolation::StepNext : CurveKey::Interpolation::Step;
    if (!own.has(CubicKey)) continue;
    curve[key].interpolation = CurveKey::Interpolation::Bezier;
    const double seconds = curve[key + 1].time - curve[key].time;
    curve[key].after =
        seconds * own.weight(WeightedRight) * glm::dvec2(1, slopeAt(key, 1, own.data[0]));
    curve[key + 1].before =
        -seconds * own.weight(WeightedNextLeft) *
        glm::dvec2(1, slopeAt(key + 1, -1, own.has(TcbTangent) ? 0 : own.data[1]));
  }
}

}  // namespace

const FbxObject* curveOf(const FbxObject& curveNode, std::string_view channel) {
  const auto found = std::ranges::find(curveNode.sources, channel, &FbxObject::Source::property);
  return found == curveNode.sources.end() ? nullptr : found->object;
}

Curve readFbxCurve(const FbxDocument& document, const FbxObject& source, std::string_view name) {
  const std::vector ticks = document.numbersOf((*source.record)["KeyTime"]);
  const std::vector values = document.numbersOf((*source.record)["KeyValueFloat"]);
  if (ticks.size() != values.size())
    fail(document.start(),
         fmt::format("{} has {} times and {} values", name, ticks.size(), values.size()),
         "export the model again");
  const double ticksPerSecond = document.ticksPerSecond();
  Curve curve;
  for (std::size_t key = 0; key < ticks.size(); ++key)
    curve.push_back({ticks[key] / ticksPerSecond, values[key]});
  requireSoundKeys(curve, name, document.start());
  addControlPoints(curve, attributesOf(document, *source.record, curve.size()));
  requireSoundKeys(curve, name, document.start());
  return curve;
}

// The type is a letter, and C stands for constant.
bool isExtrapolated(const FbxObject& curve, bool afterItsEnd) {
  const FbxRecord& type =
      (*curve.record)[afterItsEnd ? "Post-Extrapolation" : "Pre-Extrapolation"]["Type"];
  return type.isThere() && type.value().text != "C" && type.value().number != 'C';
}

}  // namespace kiln::pipeline
