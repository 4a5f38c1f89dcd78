#pragma once

#include "pipeline/builders/model/import/collada/collada_file.hpp"

namespace kiln::pipeline {

// A node's transform is the product of its elements such as <translate> and <rotate>.
struct ColladaStep {
  XmlElement element;
  std::vector<double> numbers;  // A clip may replace any of them.
};

std::vector<ColladaStep> stepsOfNode(const ColladaFile& file, XmlElement node);
Transform productOf(std::span<const ColladaStep> steps);

}  // namespace kiln::pipeline
