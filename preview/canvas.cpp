#include "preview/canvas.hpp"

#include <algorithm>

#include <stb_easy_font.h>

#include "png/png.hpp"

namespace kiln::preview {
void fill(Canvas& canvas, int left, int top, int right, int bottom, Color color) {
  for (int y = std::max(top, 0); y < std::min(bottom, canvas.size.height); ++y) {
    for (int x = std::max(left, 0); x < std::min(right, canvas.size.width); ++x)
      canvas.at(x, y) = color;
  }
}

Color over(Color above, Color below) {
  for (std::size_t at = 0; at < 3; ++at)
    below[at] =
        static_cast<std::uint8_t>((above[at] * above[3] + below[at] * (255 - above[3])) / 255);
  return below;
}

Canvas shrunk(Canvas canvas, int factor) {
  if (factor == 1) return canvas;
  Canvas small({canvas.size.width / factor, canvas.size.height / factor});
  for (int y = 0; y < small.size.height; ++y) {
    for (int x = 0; x < small.size.width; ++x) {
      std::array<int, 4> sum{};
      for (int sample = 0; sample < factor * factor; ++sample) {
        const Color color = canvas.at(x * factor + sample % factor, y * factor + sample / factor);
        for (std::size_t at = 0; at < 4; ++at) sum[at] += at < 3 ? color[at] * color[3] : color[3];
      }
      for (std::size_t at = 0; at < 4 && sum[3] > 0; ++at)
        small.at(x, y)[at] =
            static_cast<std::uint8_t>(sum[at] / (at < 3 ? sum[3] : factor * factor));
    }
  }
  return small;
}

void drawText(Canvas& canvas, int x, int y, std::string_view text, Color color) {
  constexpr std::size_t mostLetters = 400;
  constexpr std::size_t mostStrokes = 16;
  constexpr float scale = lineHeight / 12.0F;
  std::string ascii;
  for (const char c : text.substr(0, mostLetters)) {
    if ((c & 0xC0) != 0x80) ascii += c >= ' ' && c <= '~' ? c : '?';
  }
  using Stroke = std::array<std::array<float, 4>, 4>;  // Corners: x, y, z and a colour.
  std::vector<Stroke> strokes(ascii.size() * mostStrokes);
  strokes.resize(stb_easy_font_print(0, 0, ascii.data(), nullptr, strokes.data(),
                                     static_cast<int>(strokes.size() * sizeof(Stroke))));
  for (const int shadow : {1, 0}) {
    const auto at = [&](int start, float place) { return start + static_cast<int>(place * scale); };
    for (const Stroke& stroke : strokes) {
      fill(canvas, at(x - shadow, stroke[0][0]), at(y - shadow, stroke[0][1]),
           at(x + shadow, stroke[2][0]), at(y + shadow, stroke[2][1]),
           shadow == 1 ? Color{0, 0, 0, 255} : color);
    }
  }
}

std::string pngOf(const Canvas& canvas) {
  return png::encode(canvas.size.width, canvas.size.height, 4, canvas.pixels.data());
}

}  // namespace kiln::preview
