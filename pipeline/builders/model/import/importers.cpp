#include "pipeline/builders/model/import/importers.hpp"

#include <algorithm>
#include <cmath>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

namespace {

using Importer = Scene (*)(SourceFile file, Context& context);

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

}  // namespace

bool isModelFile(std::string_view path) { return importerFor(path) != nullptr; }

Scene importScene(const std::string& path, Context& context) {
  constexpr std::uint64_t memoryPerByte = 4;
  SourceFile file = context.read(path);
  if (file.contents.empty()) fail(file.start(), "the file is empty", "export the model again");
  context.reserveMemory(memoryPerByte * file.contents.size());
  return importerFor(path)(std::move(file), context);
}

float roughnessOf(float shininess) {
  return std::sqrt(std::sqrt(2 / (std::max(shininess, 0.0F) + 2)));
}

Rgba16 colorOf(const Vector4& color) {
  Rgba16 whole;
  std::ranges::transform(color, whole.begin(), [](double channel) {
    return static_cast<std::uint16_t>(
        std::lround(channel > 0 ? std::min(channel, 1.0) * 0xFFFF : 0));
  });
  return whole;
}

}  // namespace kiln::pipeline
