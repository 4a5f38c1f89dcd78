#include "pipeline/builders/mesh/shape/shaping.hpp"

#include <fmt/core.h>

#include "pipeline/builders/mesh/mesh_settings.hpp"
#include "pipeline/builders/model/geometry.hpp"
#include "pipeline/builders/model/normals_and_tangents.hpp"
#include "pipeline/builders/model/transform.hpp"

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

Transform transformFor(const Settings& settings) {
  const std::string_view up = settings.word(upAxisSetting);
  const glm::dmat3 turn = up == "z"   ? glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0)
                          : up == "x" ? glm::dmat3(0, 1, 0, -1, 0, 0, 0, 0, 1)
                                      : glm::dmat3(1);
  return {turn * settings.number(scaleSetting)};
}

void generateTangents(SourceMesh& source) {
  Mesh& mesh = source.mesh;
  if (mesh.uvs.empty())
    fail(source.locateVertices(), "tangents follow the uvs, and the mesh has none",
         "unwrap it, or leave out generate_tangents");
  completeTangents(mesh);
}

}  // namespace

void shape(SourceMesh& source, const Settings& settings, Context& context) {
  Mesh& mesh = source.mesh;
  makeCounterClockwise(source, settings, context);
  if (const Transform transform = transformFor(settings); transform != Transform(1))
    transformMesh(mesh, transform, source.locateVertices());
  if (settings.flag(flipVSetting)) {
    for (Vector2& uv : mesh.uvs) uv[1] = 1 - uv[1];
    for (Vector2& uv : mesh.uvs1) uv[1] = 1 - uv[1];
  }

  const bool wantsTangents = settings.word(generateTangentsSetting) != "false";
  if (settings.flag(generateNormalsSetting)) mesh.normals.clear();
  if (settings.flag(generateTangentsSetting)) mesh.tangents.clear();
  if (settings.word(generateNormalsSetting) != "false" || (wantsTangents && mesh.normals.empty()))
    completeNormals(mesh, settings.number(creaseAngleSetting));
  if (wantsTangents) generateTangents(source);
}

}  // namespace kiln::pipeline
