#pragma once

#include <string>

namespace kiln::pipeline {

// Returns a .kfont for OpenGL whose metrics are easy to add up. It has bitmaps of 10 and 20 pixels,
// for the characters of " -AVab。日本". Each moves the pen by one em, and all but the space are a
// square of 0.8 em on the baseline. The ascent is 0.8, the descent 0.2 and the line's height 1.2.
// Only "AV" is kerned, by -0.2.
std::string squareFont();

}  // namespace kiln::pipeline
