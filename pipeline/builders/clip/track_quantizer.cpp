#include "pipeline/builders/clip/track_quantizer.hpp"

namespace kiln::pipeline {
namespace {

// The length of a stored quaternion. It leaves room in 16 bits for a range to overhang.
constexpr double storedLength = 30'000;
constexpr std::uint32_t largestStepCode = 255;

// Returns how many bits number this many cells.
std::uint8_t bitsFor(double cellCount) {
  return static_cast<std::uint8_t>(std::bit_width(
      static_cast<std::uint64_t>(std::clamp(std::ceil(cellCount), 1.0, 0x1p40)) - 1));
}

// The keys of a track as vectors, each a multiple of its quaternion.
struct Vectors {
  std::vector<glm::dvec4> keys;
  glm::dvec4 least{HUGE_VAL};
  glm::dvec4 most{-HUGE_VAL};

  void add(glm::dvec4 key) {
    keys.push_back(key);
    least = glm::min(least, key);
    most = glm::max(most, key);
  }
};

// Returns the ways to scale the keys: to one length, or so that one number is the same in all. The
// second is possible only for a number that stays well away from zero.
std::vector<Vectors> scalingsOf(std::span<const glm::dquat> rotations) {
  Vectors unit;
  for (const glm::dquat& it : rotations) {
    const glm::dvec4 key = storedLength * glm::dvec4(it.x, it.y, it.z, it.w);
    unit.add(!unit.keys.empty() && glm::dot(key, unit.keys.back()) < 0 ? -key : key);
  }
  std::vector<Vectors> all;
  for (int fixed = 0; fixed < 4; ++fixed) {
    const double nearest = std::floor(std::max(unit.least[fixed], -unit.most[fixed]));
    if (nearest < storedLength / 5) continue;
    Vectors& scaled = all.emplace_back();
    for (const glm::dvec4 key : unit.keys) scaled.add(key * nearest / std::abs(key[fixed]));
  }
  all.push_back(std::move(unit));
  return all;
}

struct Candidate {
  int bitCount;
  const Vectors* vectors;
  RotationTrack track;  // It has no fields yet.
};

Candidate candidateFor(const Vectors& vectors, std::uint32_t stepCode) {
  Candidate candidate{0, &vectors, {.stepCode = stepCode}};
  const double step = stepOf(stepCode);
  for (int at = 0; at < 4; ++at) {
    const double middle = (vectors.least[at] + vectors.most[at]) / 2;
    const double range = vectors.most[at] - vectors.least[at];
    // The base is a whole number, which may take up to half a unit from either end.
    const bool isWhole = range + std::abs(middle - std::round(middle)) < 1e-6;
    const std::uint8_t width = candidate.track.widths[at] =
        isWhole ? 0 : bitsFor((range + 1) / step);
    candidate.track.bases[at] = static_cast<std::int16_t>(
        std::max(std::round(middle - (std::ldexp(1, width) - 1) * step / 2), -32768.0));
    candidate.bitCount += width;
  }
  return candidate;
}

// Returns the finest step for each scaling and each count of bits, with the fewest bits first.
std::vector<Candidate> candidatesFor(std::span<const Vectors> scalings) {
  constexpr std::uint32_t coarsest = 224;  // This step is 65,536, and the finest is 1 / 512.
  constexpr std::uint32_t finest = 124;
  std::vector<Candidate> candidates;
  for (const Vectors& vectors : scalings) {
    for (std::uint32_t code = coarsest; code >= finest; --code) {
      Candidate next = candidateFor(vectors, code);
      if (std::ranges::max(next.track.widths) > maxFieldBits) break;
      if (code < coarsest && candidates.back().bitCount == next.bitCount) candidates.pop_back();
      candidates.push_back(std::move(next));
    }
  }
  std::ranges::stable_sort(candidates, {}, [](const Candidate& it) {
    return std::pair(it.bitCount, it.track.stepCode);
  });
  return candidates;
}

// Tries each corner of the cell that the key lies in. The nearest is not always the best, since a
// turn about a bone moves less than a turn across it.
std::pair<RotationTrack::Fields, double> bestCorner(const Candidate& candidate, std::size_t frame,
                                                    const RotationCost& cost) {
  const RotationTrack& track = candidate.track;
  RotationTrack::Fields low{};
  unsigned choices = 0;
  for (int at = 0; at < 4; ++at) {
    if (track.widths[at] == 0) continue;
    const double field =
        (candidate.vectors->keys[frame][at] - track.bases[at]) / stepOf(track.stepCode);
    low[at] =
        static_cast<std::uint32_t>(std::clamp(field, 0.0, std::ldexp(1, track.widths[at]) - 2));
    choices |= 1U << at;
  }
  std::pair best{low, HUGE_VAL};
  for (unsigned corner = 0; corner < 16; ++corner) {
    if ((corner & ~choices) != 0) continue;
    RotationTrack::Fields fields = low;
    for (std::size_t at = 0; at < 4; ++at) fields[at] += corner >> at & 1;
    if (const double own = cost(frame, track.rotationOf(fields)); own < best.second)
      best = {fields, own};
  }
  return best;
}

}  // namespace

std::optional<ScalarTrack> quantizeScalars(std::span<const double> values, double absent,
                                           double tolerance) {
  const auto [least, most] = std::ranges::minmax(values);
  // A constant costs no bits, so it is left out only if it makes next to no difference.
  if (std::max(most - absent, absent - least) <= (least == most ? tolerance / 16 : tolerance))
    return std::nullopt;
  if (most - least <= 2 * tolerance)
    return ScalarTrack{.base = static_cast<float>((least + most) / 2)};
  std::uint32_t coarsest = largestStepCode;
  while (coarsest > 0 && stepOf(coarsest) > 2 * tolerance) --coarsest;
  ScalarTrack track{.base = static_cast<float>(least),
                    .width = std::min<std::uint8_t>(bitsFor((most - least) / stepOf(coarsest) + 1),
                                                    maxFieldBits)};
  const double largestField = std::ldexp(1, track.width) - 1;
  while (track.stepCode < largestStepCode && stepOf(track.stepCode) * largestField < most - least)
    ++track.stepCode;
  for (const double value : values)
    track.fields.push_back(static_cast<std::uint32_t>(
        std::clamp(std::round((value - track.base) / stepOf(track.stepCode)), 0.0, largestField)));
  return track;
}

glm::dquat RotationTrack::rotationOf(const Fields& own) const {
  const auto number = [&](std::size_t at) {
    return bases[at] + double{stepOf(stepCode)} * own[at];
  };
  return glm::normalize(glm::dquat(number(3), number(0), number(1), number(2)));
}

RotationTrack constantRotation(const glm::dquat& rotation, std::size_t frameCount) {
  const auto stored = [](double it) {
    return static_cast<std::int16_t>(std::lround(storedLength * it));
  };
  return {.bases = {stored(rotation.x), stored(rotation.y), stored(rotation.z), stored(rotation.w)},
          .fields = std::vector<RotationTrack::Fields>(frameCount)};
}

RotationTrack quantizeRotations(std::span<const glm::dquat> wanted, const RotationCost& cost) {
  const std::vector<Vectors> scalings = scalingsOf(wanted);
  const std::vector<Candidate> candidates = candidatesFor(scalings);
  // Most candidates fail, and mostly where an earlier one did, so those frames are tried first.
  std::vector<std::size_t> hardFrames;
  for (const Candidate& candidate : candidates) {
    const bool isLast = &candidate == &candidates.back();
    const auto failsAt = [&](std::size_t frame) {
      return bestCorner(candidate, frame, cost).second > 1;
    };
    if (!isLast && std::any_of(hardFrames.rbegin(), hardFrames.rend(), failsAt)) continue;
    RotationTrack track = candidate.track;
    for (std::size_t frame = 0; frame < wanted.size(); ++frame) {
      const auto [fields, own] = bestCorner(candidate, frame, cost);
      if (own > 1 && !isLast) break;
      track.fields.push_back(fields);
    }
    if (track.fields.size() == wanted.size()) return track;
    hardFrames.push_back(track.fields.size());
  }
  return {};  // There is always a last candidate.
}

}  // namespace kiln::pipeline
