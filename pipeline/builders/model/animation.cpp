#include "pipeline/builders/model/animation.hpp"

namespace kiln::pipeline {
namespace {

glm::dvec4 numbersAt(const Track& track, std::size_t place) {
  return std::bit_cast<glm::vec4>(track.values[place]);
}

glm::dvec4 keyValue(const Track& track, std::size_t key) {
  return numbersAt(track, track.interpolation == KeyInterpolation::Cubic ? 3 * key + 1 : key);
}

glm::dvec4 hermite(const Track& track, std::size_t key, double share, double seconds) {
  const double rest = 1 - share;
  return rest * rest *
             ((1 + 2 * share) * keyValue(track, key) +
              share * seconds * numbersAt(track, 3 * key + 2)) +
         share * share *
             ((1 + 2 * rest) * keyValue(track, key + 1) -
              rest * seconds * numbersAt(track, 3 * key + 3));
}

glm::dvec4 rawValueAt(const Track& track, Moment moment) {
  const std::size_t reached = moment.countReached(track.times);
  if (reached == 0) return keyValue(track, 0);
  const std::size_t key = reached - 1;
  if (reached == track.times.size() || track.interpolation == KeyInterpolation::Step ||
      moment.time == track.times[key])
    return keyValue(track, key);
  const double seconds = double{track.times[key + 1]} - track.times[key];
  const double share = (moment.time - track.times[key]) / seconds;
  if (track.interpolation == KeyInterpolation::Cubic) return hermite(track, key, share, seconds);
  if (track.kind == TrackKind::Rotation)
    return slerp(keyValue(track, key), keyValue(track, key + 1), share);
  return glm::mix(keyValue(track, key), keyValue(track, key + 1), share);
}

}  // namespace

glm::dvec4 slerp(glm::dvec4 from, glm::dvec4 to, double share) {
  from = glm::normalize(from);
  to = glm::normalize(glm::dot(from, to) < 0 ? -to : to);
  const double angle = 2 * std::atan2(glm::distance(from, to), glm::distance(from, -to));
  if (angle < 1e-9) return from;
  return glm::normalize(std::sin((1 - share) * angle) * from + std::sin(share * angle) * to);
}

glm::dvec4 valueAt(const Track& track, Moment moment) {
  const glm::dvec4 value = rawValueAt(track, moment);
  if (track.kind != TrackKind::Rotation) return value;
  // A cubic between opposite quaternions passes through zero, and is one rotation all the way.
  return glm::normalize(
      glm::length(value) > 0 ? value : keyValue(track, moment.countReached(track.times) - 1));
}

}  // namespace kiln::pipeline
