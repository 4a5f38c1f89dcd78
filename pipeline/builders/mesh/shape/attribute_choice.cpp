#include "pipeline/builders/mesh/shape/attribute_choice.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/mesh/mesh_settings.hpp"

namespace kiln::pipeline {
namespace {

std::string namesOf(std::span<const Semantic> semantics, std::string_view separator) {
  std::vector<std::string_view> names;
  for (const Semantic semantic : semantics) names.emplace_back(nameOf(semantic));
  return join(names, separator);
}

void supplyAttribute(SourceMesh& source, Semantic semantic, Context& context) {
  if (semantic == Semantic::Uv1 && !source.mesh.uvs.empty()) {
    source.mesh.uvs1 = source.mesh.uvs;
    return;
  }
  // A modelling program shows a mesh that was never unwrapped as if all its uvs were zero.
  if (const bool isModel = !source.materials.empty(); isModel && semantic == Semantic::Uv)
    return source.mesh.uvs.resize(source.mesh.positions.size());
  const std::string cause = fmt::format(
      "the setting attributes asks for {}, which the vertices do not have", nameOf(semantic));
  if (semantic != Semantic::Color) {
    const bool canBeMade = semantic == Semantic::Normal || semantic == Semantic::Tangent;
    fail(source.locateVertices(), cause,
         fmt::format("{}, or give this mesh attributes of its own",
                     canBeMade ? fmt::format(R"(set generate_{}s = "missing")", nameOf(semantic))
                               : "add it to them"));
  }
  context.report(colorMissingWarning.at(source.locateVertices(), cause + "; they are made white"));
  source.mesh.colors.assign(source.mesh.positions.size(), whiteVertex);
}

// Linear colours need more than a byte for their dark shades. A classic file has no say in formats.
VertexLayout layoutOf(std::span<const Semantic> semantics, const Mesh& mesh, const Job& job) {
  const bool needs16Bits = !isClassic(job) && std::ranges::any_of(mesh.colors, [](Rgba16 color) {
    return std::ranges::any_of(color, [](int channel) { return channel % byteColorStep != 0; });
  });
  const VertexLayout usual = VertexLayout::packed(semantics);
  VertexLayout layout;
  for (const auto& [semantic, format, offset] : usual.attributes()) {
    layout.add({semantic,
                semantic == Semantic::Color && needs16Bits ? AttributeFormat::Unorm16x4 : format,
                static_cast<std::uint16_t>(layout.size())});
  }
  return layout;
}

}  // namespace

VertexLayout chooseLayout(SourceMesh& source, const Job& job, Context& context) {
  std::vector<Semantic> present;
  forEachAttribute(source.mesh, [&](Semantic semantic, auto&) { present.push_back(semantic); });
  std::vector<Semantic> chosen = chosenAttributes(job.settings);
  if (chosen.empty() && !isClassic(job)) return layoutOf(present, source.mesh, job);

  if (chosen.empty() && present.size() > 1) {
    context.report(leftOutWarning.at(
        source.locateVertices(),
        fmt::format("a classic mesh has only positions by default, so these are left out: {}",
                    namesOf(std::span(present).subspan(1), ", ")),
        fmt::format(R"(set attributes = {{ "{}" }} to keep them, or {{ "position" }} to say so)",
                    namesOf(present, R"(", ")"))));
  }
  if (chosen.empty()) chosen = {Semantic::Position};
  for (const Semantic semantic : chosen) {
    if (std::ranges::count(present, semantic) == 0) supplyAttribute(source, semantic, context);
  }
  forEachAttribute(source.mesh, [&](Semantic semantic, auto& values) {
    if (std::ranges::count(chosen, semantic) == 0) values.clear();
  });
  if (source.mesh.joints.empty()) source.mesh.skeleton.clear();
  return layoutOf(chosen, source.mesh, job);
}

}  // namespace kiln::pipeline
