#pragma once

#include <string>

namespace kiln::pipeline {

// The three things that a test can edit in smallGlb.
struct GlbParts {
  int width = 1;  // Of the triangle.
  int red = 1;    // Of the material "plain", in ninths.
  int texel = 1;  // Of the image of the material "painted".
};

// A triangle that is drawn twice, with two materials, and one embedded image.
std::string smallGlb(GlbParts parts);

}  // namespace kiln::pipeline
