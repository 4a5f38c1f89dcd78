#include "pipeline/builders/mesh/mesh_builder.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "pipeline/base/path.hpp"
#include "pipeline/base/text.hpp"
#include "pipeline/builders/mesh/effect_check.hpp"
#include "pipeline/builders/mesh/geometry.hpp"
#include "pipeline/builders/mesh/mesh_encoder.hpp"
#include "pipeline/builders/mesh/mesh_inspector.hpp"
#include "pipeline/builders/mesh/mesh_settings.hpp"
#include "pipeline/builders/mesh/optimizer.hpp"
#include "pipeline/builders/mesh/table_mesh.hpp"
#include "pipeline/script/evaluate.hpp"

namespace kiln::pipeline {
namespace {

std::string namesOf(std::span<const Semantic> semantics, std::string_view separator) {
  std::vector<std::string_view> names;
  for (const Semantic semantic : semantics) names.emplace_back(nameOf(semantic));
  return join(names, separator);
}

void supplyAttribute(SourceMesh& source, Semantic semantic, Context& context) {
  const std::string cause = fmt::format(
      "the setting attributes asks for {}, which the vertices do not have", nameOf(semantic));
  if (semantic != Semantic::Color) {
    fail(source.locateVertices(), cause, "add it to them, or give this mesh attributes of its own");
  }
  context.report(colorMissingWarning.at(source.locateVertices(), cause + "; they are made white"));
  source.mesh.colors.assign(source.mesh.positions.size(), {255, 255, 255, 255});
}

// Leaves the mesh with exactly the attributes of the layout that it returns.
VertexLayout chooseLayout(SourceMesh& source, const Job& job, Context& context) {
  std::vector<Semantic> present;
  forEachAttribute(source.mesh, [&](Semantic semantic, auto&) { present.push_back(semantic); });
  std::vector<Semantic> chosen = chosenAttributes(job.settings);
  if (chosen.empty() && !isClassic(job)) return VertexLayout::packed(present);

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
  return VertexLayout::packed(chosen);
}

void requireFitsClassic(const SourceMesh& source) {
  constexpr std::size_t limit = std::numeric_limits<ClassicCount>::max();
  const auto check = [&](std::size_t count, std::string_view things, const auto& locate) {
    if (count <= limit) return;
    fail(locate(),
         fmt::format("the mesh has {} {}, and a classic file holds at most {}", count, things,
                     limit),
         "split the mesh, or use the native format");
  };
  check(source.mesh.positions.size(), "vertices", source.locateVertices);
  check(source.mesh.indices.size(), "indices", source.locateIndices);
}

void makeCounterClockwise(SourceMesh& source, const Settings& settings, Context& context) {
  const bool clockwise = settings.word(windingSetting) == "cw";
  if (clockwise) reverseWinding(source.mesh.indices);
  if (!isInsideOut(source.mesh)) return;
  context.report(insideOutWarning.at(
      source.locateIndices(), "the mesh is closed, but comes out inside out",
      fmt::format(R"(if its front faces are written {}, set winding = "{}")",
                  clockwise ? "counter-clockwise" : "clockwise", clockwise ? "ccw" : "cw")));
}

std::string buildMesh(const Job& job, Context& context) {
  if (isEffectCheck(job)) {
    runEffectCheck(job, context);
    return {};
  }
  SourceMesh source =
      readTableMesh(evaluate(context.read(job.source), context), job.settings, context);
  if (isClassic(job)) requireFitsClassic(source);
  const VertexLayout layout = chooseLayout(source, job, context);
  makeCounterClockwise(source, job.settings, context);
  registerEffectCheck(job, layout, context);

  Mesh mesh = std::exchange(source, {}).mesh;  // Frees the source's text.
  if (!isClassic(job) && job.settings.flag(optimizeSetting)) optimize(mesh);
  if (hasClockwiseFrontFaces(job.target)) reverseWinding(mesh.indices);
  return isClassic(job) ? encodeClassicMesh(mesh, layout)
                        : encodeNativeMesh(mesh, layout, job.target);
}

std::string meshPath(const Job& job) {
  if (isEffectCheck(job)) return {};
  return isClassic(job) ? job.source : replaceExtension(job.source, ".kmesh");
}

}  // namespace

const AssetType meshType{
    .name = "meshes",
    .singular = "mesh",
    .aliases = {"geometries", "geometry"},
    .settings = {&formatSetting, &attributesSetting, &optimizeSetting, &windingSetting,
                 &colorRangeSetting, &layoutSetting, &indexBaseSetting, &effectsSetting},
    .warnings = {&colorClampedWarning, &colorMissingWarning, &insideOutWarning, &leftOutWarning,
                 &variantUnfitWarning},
    .outputPath = meshPath,
    .build = buildMesh,
    .inspector = &meshInspector};

}  // namespace kiln::pipeline
