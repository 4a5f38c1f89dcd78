#pragma once

#include "pipeline/builders/inspection.hpp"

namespace kiln::pipeline {

extern const Inspector textureInspector;

// Returns the peak signal-to-noise ratio, in decibels, of a texture's error above 0.
double psnrOf(float error);

}  // namespace kiln::pipeline
