// ITU-R BS.1770 filters a sound as a head does, takes its power in overlapping blocks, and leaves
// out the blocks that are pauses.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "pipeline/builders/sound/edits.hpp"

namespace kiln::pipeline {
namespace {

// A filter of the second order, from the factors of an analogue one's s^2, s / q and 1.
class Biquad {
 public:
  Biquad(double hertz, double q, std::array<double, 3> gains, double rate) {
    const double k = std::tan(std::numbers::pi * std::min(hertz / rate, 0.45));
    const auto [high, band, low] = gains;
    const double scale = 1 + k / q + k * k;
    ofInput_ = {(high + band * k / q + low * k * k) / scale, 2 * (low * k * k - high) / scale,
                (high - band * k / q + low * k * k) / scale};
    ofOutput_ = {2 * (k * k - 1) / scale, (1 - k / q + k * k) / scale};
  }

  double filter(double input) {
    const double output = ofInput_[0] * input + state_[0];
    state_ = {ofInput_[1] * input - ofOutput_[0] * output + state_[1],
              ofInput_[2] * input - ofOutput_[1] * output};
    return output;
  }

 private:
  std::array<double, 3> ofInput_;
  std::array<double, 2> ofOutput_;
  std::array<double, 2> state_{};
};

// The subwoofer does not count, and the speakers beside the listener count for more.
double weightOf(std::uint32_t channel, const Sound& sound) {
  constexpr std::uint32_t subwoofer = 0x8;
  constexpr std::uint32_t surround = 0x730;
  std::uint32_t rest =
      sound.speakerMask != 0 ? sound.speakerMask : usualSpeakerMask(sound.channelCount);
  for (; channel > 0; --channel) rest &= rest - 1;
  const std::uint32_t speaker = rest & (0 - rest);
  return speaker == subwoofer && sound.channelCount > 1        ? 0
         : (speaker & surround) != 0 && sound.channelCount > 2 ? 1.41
                                                               : 1;
}

// Returns the sum of the filtered samples' squares in each run of so many frames.
std::vector<double> energiesOf(const Sound& sound, std::size_t step) {
  std::vector<double> energies(sound.frameCount() / step + 1);
  for (std::uint32_t channel = 0; channel < sound.channelCount; ++channel) {
    // At 48 kHz these give the coefficients that the standard lists.
    Biquad shelf(1681.97445, 0.70717524, {1.58486470, 1.25872093, 1}, sound.rate);
    Biquad highPass(38.1354709, 0.50032704, {1.00499490, 0, 0}, sound.rate);
    const double weight = weightOf(channel, sound);
    for (std::size_t frame = 0; frame < sound.frameCount(); ++frame) {
      // The offset keeps a silence from filling the filters with denormal numbers, which are slow.
      const double heard = highPass.filter(
          shelf.filter(sound.samples[frame * sound.channelCount + channel] + 1e-20));
      energies[frame / step] += weight * heard * heard;
    }
  }
  return energies;
}

constexpr double lufsOfUnitPower = -0.691;

}  // namespace

std::optional<double> loudnessOf(const Sound& sound) {
  const std::size_t step = sound.rate / 10;
  const std::vector<double> energies = energiesOf(sound, step);
  std::vector<double> powers;
  for (auto first = energies.begin(); energies.end() - first > 4; ++first)
    powers.push_back(std::accumulate(first, first + 4, 0.0) / static_cast<double>(4 * step));
  if (powers.empty())
    powers = {std::accumulate(energies.begin(), energies.end(), 0.0) /
              static_cast<double>(sound.frameCount())};

  const auto meanAbove = [&](double least) {
    std::erase_if(powers, [&](double power) { return power <= least; });
    return powers.empty() ? 0
                          : std::accumulate(powers.begin(), powers.end(), 0.0) /
                                static_cast<double>(powers.size());
  };
  const double power = meanAbove(meanAbove(std::pow(10, (-70 - lufsOfUnitPower) / 10)) / 10);
  return power > 0 ? std::optional(lufsOfUnitPower + 10 * std::log10(power)) : std::nullopt;
}

}  // namespace kiln::pipeline
