#include "pipeline/builders/mesh/shape/shaping.hpp"

#include <fmt/format.h>

#include "pipeline/builders/mesh/mesh_settings.hpp"
#include "pipeline/builders/model/geometry.hpp"
#include "pipeline/builders/model/normals/normals_and_tangents.hpp"
#include "pipeline/builders/model/transform.hpp"
#include "pipeline/builders/srgb.hpp"

namespace kiln::pipeline {
namespace {

void makeCounterClockwise(SourceMesh& source, const Settings& settings, Context& context) {
  const bool clockwise = settings.word(windingSetting) == "cw";
  if (clockwise) reverseWinding(source.mesh.indices);
  if (!isInsideOut(source.mesh)) return;
  context.report(insideOutWarning.at(
      source.locateIndices(), "the mesh is closed, but comes out inside out",
      fmt::format(R"(if its front faces are written {}, set winding = "{}")",
                  clockwise ? "counter-clockwise" : "clockwise", clockwise ? "ccw" : "cw")));
}

bool isAuto(const Settings& settings, const Setting& setting) {
  return settings.word(setting) == "auto";
}

// A setting that is given replaces what the source says.
Conventions conventionsFor(Conventions stated, const Settings& settings) {
  if (!isAuto(settings, scaleSetting)) stated.metresPerUnit = settings.number(scaleSetting);
  if (!isAuto(settings, upAxisSetting))
    stated.axes = axesWithUp(settings.choice<std::size_t>(upAxisSetting));
  if (!isAuto(settings, colorSpaceSetting))
    stated.hasSrgbColors = settings.word(colorSpaceSetting) == "srgb";
  return stated;
}

void makeLinear(std::span<Rgba16> colors) {
  if (colors.empty()) return;
  std::vector<std::uint16_t> linear(0x10000);
  for (Rgba16& color : colors) {
    for (std::uint16_t& channel : std::span(color).first(3)) {
      std::uint16_t& known = linear[channel];
      if (known == 0)
        known = static_cast<std::uint16_t>(std::lround(0xFFFF * linearFromSrgb(channel / 65535.0)));
      channel = known;
    }
  }
}

bool wantsTangents(const Settings& settings) {
  return settings.word(generateTangentsSetting) != "false";
}

bool wantsNormals(const Settings& settings, bool hasSomeNormals) {
  return settings.word(generateNormalsSetting) != "false" ||
         (wantsTangents(settings) && !hasSomeNormals);
}

void generateNormals(Mesh& mesh, const Settings& settings) {
  constexpr double usualAngle = 60;
  if (isAuto(settings, creaseAngleSetting)) return completeNormals(mesh, usualAngle);
  mesh.smoothingGroups.clear();
  completeNormals(mesh, settings.number(creaseAngleSetting));
}

void generateTangents(SourceMesh& source) {
  Mesh& mesh = source.mesh;
  if (mesh.uvs.empty())
    fail(source.locateVertices(), "tangents follow the uvs, and the mesh has none",
         "unwrap it, or leave out generate_tangents");
  completeTangents(mesh);
}

}  // namespace

Transform unitsAndAxesOf(const Conventions& stated, const Settings& settings) {
  const Conventions conventions = conventionsFor(stated, settings);
  const auto& [x, y, z] = conventions.axes;
  return {glm::dmat3(pointOf(x), pointOf(y), pointOf(z)) * conventions.metresPerUnit};
}

bool shadesFacesFlat(const Settings& settings, bool hasSomeNormals) {
  return wantsNormals(settings, hasSomeNormals) ? isAuto(settings, creaseAngleSetting)
                                                : hasSomeNormals;
}

void shape(SourceMesh& source, const Settings& settings, Context& context) {
  Mesh& mesh = source.mesh;
  makeCounterClockwise(source, settings, context);
  if (conventionsFor(source.conventions, settings).hasSrgbColors) makeLinear(mesh.colors);
  transformMesh(mesh, unitsAndAxesOf(source.conventions, settings), source.locateVertices);
  if (settings.flag(flipVSetting)) {
    for (Vector2& uv : mesh.uvs) uv[1] = 1 - uv[1];
    for (Vector2& uv : mesh.uvs1) uv[1] = 1 - uv[1];
  }

  if (settings.flag(generateNormalsSetting)) mesh.normals.clear();
  if (settings.flag(generateTangentsSetting)) mesh.tangents.clear();
  if (wantsNormals(settings, !mesh.normals.empty())) generateNormals(mesh, settings);
  // Where only some pieces of a model have normals, the others are flat unless they have smoothing
  // groups.
  const bool isModel = !source.materials.empty();
  if (isModel && !mesh.normals.empty()) completeNormals(mesh, 0);
  if (isModel && !mesh.normals.empty() && !mesh.tangents.empty()) completeTangents(mesh);
  mesh.smoothingGroups = {};
  if (wantsTangents(settings)) generateTangents(source);
}

}  // namespace kiln::pipeline
