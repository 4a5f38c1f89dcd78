#pragma once

#include "pipeline/builders/font/face.hpp"

namespace kiln::pipeline {

// Returns the entry's own face and then its fallbacks, each varied as the settings say.
std::vector<Face> openFaces(const Job& job, Context& context);

}  // namespace kiln::pipeline
