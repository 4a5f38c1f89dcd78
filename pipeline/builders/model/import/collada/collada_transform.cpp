#include "pipeline/builders/model/import/collada/collada_transform.hpp"

#include <glm/ext/matrix_transform.hpp>

#include "pipeline/builders/model/transform.hpp"

namespace kiln::pipeline {
namespace {

// Points slide along one vector, until another has turned by the angle.
Transform skewing(double degrees, Point turned, Point along) {
  const Point across = directionOf(turned - glm::dot(turned, along) * along);
  const double before = std::atan2(glm::dot(turned, along), glm::dot(turned, across));
  return {glm::dmat3(1) + (std::tan(before + glm::radians(degrees)) - std::tan(before)) *
                              glm::outerProduct(along, across)};
}

Transform transformOfStep(const ColladaStep& step) {
  const auto pointAt = [&](std::size_t at) { return glm::make_vec3(&step.numbers[at]); };
  const std::string_view name = step.element.name();
  if (name == "matrix") return transformOfRows(step.numbers);
  if (name == "translate") return glm::translate(Transform(1), pointAt(0));
  if (name == "scale") return glm::scale(Transform(1), pointAt(0));
  if (name == "rotate")
    return pointAt(0) == Point(0) ? Transform(1) : rotationBy(step.numbers[3], pointAt(0));
  if (name == "lookat") return glm::inverse(glm::lookAt(pointAt(0), pointAt(3), pointAt(6)));
  return skewing(step.numbers[0], directionOf(pointAt(1)), directionOf(pointAt(4)));
}

}  // namespace

std::vector<ColladaStep> stepsOfNode(const ColladaFile& file, XmlElement node) {
  constexpr std::pair<std::string_view, std::size_t> counts[] = {
      {"matrix", 16}, {"translate", 3}, {"scale", 3}, {"rotate", 4}, {"lookat", 9}, {"skew", 7}};
  std::vector<ColladaStep> steps;
  for (const XmlElement element : node.children()) {
    for (const auto& [name, count] : counts) {
      if (isNamed(element, name)) steps.push_back({element, file.numbersIn(element, count)});
    }
  }
  return steps;
}

Transform productOf(std::span<const ColladaStep> steps) {
  Transform product(1);
  for (const ColladaStep& step : steps) product *= transformOfStep(step);
  return product;
}

}  // namespace kiln::pipeline
