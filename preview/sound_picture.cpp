#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "kiln/sound.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/sound/sound_reader.hpp"
#include "preview/flat_picture.hpp"

namespace kiln::preview {
namespace {

// Each channel has a lane, whose edges are full scale. The loop has a lighter ground.
class SoundPicture final : public FlatPicture {
 public:
  explicit SoundPicture(const PreviewAsset& asset)
      : view_(checked(viewSound(bytesOf(asset.bytes)))),
        sound_(pipeline::readSound({{}, {asset.bytes, nullptr}}, [](std::uint64_t /*bytes*/) {
               }).sound) {}

  Canvas draw(const Viewpoint& viewpoint, Size size, int /*smoothness*/) const override {
    Canvas canvas(size);
    const auto frameCount = static_cast<double>(sound_.frameCount());
    const double width = viewpoint.zoom * size.width;
    const double start = 0.5 * (size.width - width) + size.height * viewpoint.panX;
    const double lane =
        std::min(viewpoint.zoom, roomForCaption) * size.height / sound_.channelCount;
    for (int x = 0; x < size.width; ++x) {
      const double first = std::floor((x - start) / width * frameCount);
      if (first < 0 || first >= frameCount) continue;
      // Each column takes in the first frame of the next, so that the line is unbroken.
      const double last =
          std::min(std::floor((x + 1 - start) / width * frameCount), frameCount - 1);
      const bool isInLoop = first >= view_.loopStart && first < view_.loopEnd;
      for (std::uint32_t channel = 0; channel < sound_.channelCount; ++channel) {
        const double middle =
            0.5 * size.height + lane * (channel + 0.5 - 0.5 * sound_.channelCount);
        const auto rowOf = [&](double sample) {
          return static_cast<int>(middle - 0.48 * lane * std::clamp(sample, -1.0, 1.0));
        };
        const auto [lowest, highest] =
            rangeOf(channel, static_cast<std::size_t>(first), static_cast<std::size_t>(last));
        fill(canvas, x, rowOf(1), x + 1, rowOf(-1) + 1,
             isInLoop ? Color{62, 74, 96, 255} : Color{26, 28, 33, 255});
        fill(canvas, x, rowOf(highest), x + 1, rowOf(lowest) + 1, wireColor);
      }
    }
    return canvas;
  }

  std::string caption(const Viewpoint& /*viewpoint*/) const override {
    return fmt::format("{:.3f} s, {} Hz, {}, {}{}", view_.duration(), view_.rate,
                       pipeline::counted(view_.channelCount, "channel", "channels"),
                       view_.encoding == SoundEncoding::Pcm16 ? "16 bits" : "Vorbis",
                       view_.loopEnd > 0 ? fmt::format(", loop from frame {} to {}",
                                                       view_.loopStart, view_.loopEnd)
                                         : "");
  }

  std::string_view help() const override { return "drag: move   wheel: zoom   R: reset"; }

 private:
  std::pair<float, float> rangeOf(std::uint32_t channel, std::size_t first,
                                  std::size_t last) const {
    std::pair<float, float> range{INFINITY, -INFINITY};
    for (std::size_t frame = first; frame <= last; ++frame) {
      const float sample = sound_.samples[frame * sound_.channelCount + channel];
      range = {std::min(range.first, sample), std::max(range.second, sample)};
    }
    return range;
  }

  SoundView view_;
  pipeline::Sound sound_;
};

}  // namespace

std::unique_ptr<FlatPicture> soundPictureOf(const PreviewAsset& asset) {
  return std::make_unique<SoundPicture>(asset);
}

}  // namespace kiln::preview
