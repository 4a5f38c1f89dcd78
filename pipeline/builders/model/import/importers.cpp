#include "pipeline/builders/model/import/importers.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/flatten.hpp"
#include "pipeline/builders/model/model_warnings.hpp"

namespace kiln::pipeline {

Importer importerFor(std::string_view path) {
  static constexpr std::pair<std::string_view, Importer> importers[] = {
      {".gltf", readGltf},      {".glb", readGltf},       {".obj", readObj},
      {".fbx", readWithAssimp}, {".dae", readWithAssimp}, {".ply", readWithAssimp},
      {".stl", readWithAssimp}};
  for (const auto& [extension, importer] : importers) {
    if (equalIgnoringCase(extensionOf(path), extension)) return importer;
  }
  return nullptr;
}

SourceMesh importMesh(Importer importer, SourceFile file, Context& context) {
  const Location where = file.start();
  if (file.contents.empty()) fail(where, "the file is empty", "export the model again");
  Scene scene = importer(std::move(file), context);
  Mesh mesh = flatten(scene, where);
  if (!scene.leftOut.empty())
    context.report(
        leftOutWarning.at(where, fmt::format("a mesh cannot hold these, so they are left out: {}",
                                             join(scene.leftOut, "; "))));
  if (scene.clipCount > 0)
    context.report(animationWarning.at(
        where,
        fmt::format("animation clips are not imported, and the model has {}", scene.clipCount)));
  const auto locate = [where] { return Location(where); };
  return {std::move(mesh), locate, locate, std::move(scene.materials),
          std::move(scene.materialFaults)};
}

Contents embeddedImage(const SourceFile& model, std::size_t number, Context& context) {
  return (importerFor(model.path) == readGltf ? gltfImage : assimpImage)(model, number, context);
}

void failImageGone(const Source& model) {
  fail(model.start(), "the model changed during the build", "build again");
}

float roughnessOf(float shininess) {
  return std::sqrt(std::sqrt(2 / (std::max(shininess, 0.0F) + 2)));
}

Rgba8 colorOf(const Vector4& color) {
  Rgba8 bytes;
  std::ranges::transform(color, bytes.begin(), [](double channel) {
    return static_cast<std::uint8_t>(std::lround(channel > 0 ? std::min(channel, 1.0) * 255 : 0));
  });
  return bytes;
}

}  // namespace kiln::pipeline
