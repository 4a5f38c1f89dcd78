#include "pipeline/builders/mesh/format/mesh_dump.hpp"

#include <cmath>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/targets.hpp"

namespace kiln::pipeline {
namespace {

// The fewest digits that Lua reads back as this float.
std::string luaNumber(float number) {
  if (number == 0) return std::signbit(number) ? "-0.0" : "0";
  // Lua reads a double, and rounding twice can miss a float by a bit.
  const std::string text = fmt::format("{}", number);
  return static_cast<float>(std::strtod(text.c_str(), nullptr)) == number
             ? text
             : fmt::format("{}", double{number});
}

std::string dumpSubmeshes(const MeshView& mesh) {
  if (mesh.submeshCount == 1 && mesh.submesh(0).name.empty() && mesh.submesh(0).material.empty())
    return {};
  std::string text = "  submeshes = {\n";
  for (std::size_t number = 0; number < mesh.submeshCount; ++number) {
    const Submesh submesh = mesh.submesh(number);
    const auto [first, count] = mesh.range(0, number);
    if (count == 0) continue;  // Only a later level has it.
    text += fmt::format(
        "    {{ name = {}, {}first_index = {}, index_count = {} }},\n", luaQuoted(submesh.name),
        submesh.material.empty() ? "" : fmt::format("material = {}, ", luaQuoted(submesh.material)),
        first, count);
  }
  return text + "  },\n";
}

std::string dumpSkeleton(const MeshView& mesh) {
  if (mesh.jointCount == 0) return {};
  std::string text = "  skeleton = {\n";
  for (std::size_t number = 0; number < mesh.jointCount; ++number) {
    const Joint joint = mesh.joint(number);
    text += fmt::format(
        "    {{ name = {},{}\n      inverse_bind = {{ {} }},\n      rest = {{ {} }} }},\n",
        luaQuoted(joint.name),
        joint.parent == noParent ? "" : fmt::format(" parent = {},", joint.parent),
        numbersOf(joint.inverseBind), numbersOf(joint.rest));
  }
  return text + "  },\n";
}

// Returns where a stored triangle has each of the source's corners. A classic mesh has no bounds.
std::array<std::size_t, 3> placesOfCorners(const MeshView& mesh, Target target) {
  if (hasClockwiseFrontFaces(target)) return {0, 2, 1};
  if (mesh.bounds && targetInfo(target).has(Trait::LastCornerIsFlat)) return {2, 0, 1};
  return {0, 1, 2};
}

}  // namespace

std::string numbersOf(std::span<const float> numbers) {
  std::vector<std::string> words;
  for (const float number : numbers) words.push_back(luaNumber(number));
  return join(words, ", ");
}

std::string numbersOf(const MeshView& mesh, std::size_t vertex, const Attribute& attribute) {
  const auto numbers = mesh.value(vertex, attribute);
  const auto [r, g, b, a] = numbers;
  if (attribute.semantic == Semantic::Color && attribute.format == AttributeFormat::Unorm8x4)
    return fmt::format("{:.4g}, {:.4g}, {:.4g}, {:.4g}", r, g, b, a);
  const bool isTriple =
      attribute.semantic == Semantic::Position || attribute.semantic == Semantic::Normal;
  return numbersOf(std::span(numbers).first(isTriple ? 3 : infoOf(attribute.format).count));
}

std::string dumpMesh(const MeshView& mesh, Target target) {
  std::string text = "return {\n  vertices = {\n";
  for (std::size_t vertex = 0; vertex < mesh.vertexCount; ++vertex) {
    std::vector<std::string> parts;
    for (const Attribute& attribute : mesh.layout.attributes()) {
      parts.push_back(fmt::format("{} = {{ {} }}", nameOf(attribute.semantic),
                                  numbersOf(mesh, vertex, attribute)));
    }
    text += fmt::format("    {{ {} }},\n", join(parts, ", "));
  }
  text += "  },\n  indices = {\n";
  const auto [first, second, third] = placesOfCorners(mesh, target);
  for (std::size_t at = 0; at < mesh.indexCount; at += 3) {
    text += fmt::format("    {}, {}, {},\n", mesh.index(at + first), mesh.index(at + second),
                        mesh.index(at + third));
  }
  text += "  },\n" + dumpSubmeshes(mesh) + dumpSkeleton(mesh);
  if (const Attribute* color = mesh.layout.find(Semantic::Color);
      color != nullptr && color->format == AttributeFormat::Unorm16x4)
    text += "  color_bits = 16,\n";
  // Ordering triangles for the GPU a second time would give another order.
  if (mesh.bounds) text += "  keep_triangle_order = true,\n";
  return text + "}\n";
}

}  // namespace kiln::pipeline
