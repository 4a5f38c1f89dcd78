#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::preview {

// Red, green, blue and straight alpha, as a screen shows them.
using Color = std::array<std::uint8_t, 4>;

inline constexpr Color backdropColor{38, 41, 48, 255};
inline constexpr Color wireColor{255, 190, 40, 255};

struct Size {
  int width;
  int height;
};

// A picture whose rows run from the top down.
struct Canvas {
  explicit Canvas(Size canvasSize, Color color = {})
      : size(canvasSize), pixels(static_cast<std::size_t>(size.width) * size.height, color) {}

  Color& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * size.width + x]; }
  bool has(int x, int y) const { return x >= 0 && y >= 0 && x < size.width && y < size.height; }

  Size size;
  std::vector<Color> pixels;
};

// The part of the rectangle that is outside the canvas is left out.
void fill(Canvas& canvas, int left, int top, int right, int bottom, Color color);
// `below` must be opaque.
Color over(Color above, Color below);
// Each pixel is the mean of a square of this side.
Canvas shrunk(Canvas canvas, int factor);

inline constexpr int lineHeight = 24;
// One line, with its top left at x and y. What is not ASCII shows as '?'.
void drawText(Canvas& canvas, int x, int y, std::string_view text, Color color);

std::string pngOf(const Canvas& canvas);

}  // namespace kiln::preview
