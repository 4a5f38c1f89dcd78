#include "pipeline/builders/model/import/table/color_range.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "pipeline/builders/model/import/table/table_settings.hpp"

namespace kiln::pipeline {
namespace {

// Clamps to full strength in either range.
constexpr float full = 255;

}  // namespace

void WrittenColors::Strays::add(Value value) {
  if (count++ == 0) first = value;
}

void WrittenColors::add(std::size_t index, const WrittenVertex& vertex) {
  colors_.resize(index + 1, {full, full, full, full});
  for (std::uint32_t channel = 0; channel < 4 && vertex.has(Part::Color, channel); ++channel) {
    const float number = colors_[index][channel] = vertex[Part::Color][channel];
    (channel == 3 ? hasWholeAlphas_ : hasWholeColors_) &= number == std::floor(number);
    anyAboveOne_ |= number > 1;
    if (channel == 3 && number <= 1) smallAlphas_.add(vertex.colorSources[channel]);
    anyLargeAlpha_ |= channel == 3 && number > 1;
    if (number < 0 || number > 1) outsideUnit_.add(vertex.colorSources[channel]);
    if (number < 0 || number > 255) outsideByte_.add(vertex.colorSources[channel]);
  }
}

std::vector<Rgba16> WrittenColors::resolve(std::size_t vertexCount, bool has16Bits,
                                           const Settings& settings, Context& context) const {
  if (colors_.empty()) return {};
  const std::string_view range = settings.word(colorRangeSetting);
  const bool inBytes =
      range == "255" || (range == "auto" && hasWholeColors_ && hasWholeAlphas_ && anyAboveOne_);
  if (range == "auto" && hasWholeColors_ && anyAboveOne_ && smallAlphas_.count > 0 &&
      !anyLargeAlpha_) {
    smallAlphas_.first.reject(
        fmt::format("is {}, which is ambiguous: the colours run to 255, but no alpha is above 1",
                    smallAlphas_.first.describe()),
        "write alpha from 0 to 255 too, or set color_range = 255 if the mesh is meant to be all "
        "but clear");
  }
  if (const Strays& strays = inBytes ? outsideByte_ : outsideUnit_; strays.count > 0) {
    context.report(colorClampedWarning.at(
        strays.first.location(),
        fmt::format("{} is {}, and is clamped to the range 0 to {}{}", strays.first.name(),
                    strays.first.describe(), inBytes ? 255 : 1,
                    strays.count > 1 ? fmt::format(" (like {} more)", strays.count - 1) : ""),
        inBytes ? "" : "if these colours run from 0 to 255, set color_range = 255"));
  }

  std::vector<Rgba16> result(vertexCount, whiteVertex);
  const float top = inBytes ? 255 : 1;
  const int step = has16Bits ? 1 : byteColorStep;
  const float scale = (has16Bits ? 65535.0F : 255.0F) / top;
  for (std::size_t i = 0; i < colors_.size(); ++i) {
    std::ranges::transform(colors_[i], result[i].begin(), [&](float number) {
      return static_cast<std::uint16_t>(step * std::lround(std::clamp(number, 0.0F, top) * scale));
    });
  }
  return result;
}

}  // namespace kiln::pipeline
