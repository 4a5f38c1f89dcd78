#include "pipeline/builders/model/import/importers.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/model_warnings.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

namespace {

using Importer = Scene (*)(SourceFile&& file, Context& context);

Importer importerFor(std::string_view path) {
  static constexpr std::pair<std::string_view, Importer> importers[] = {
      {".dae", readCollada}, {".fbx", readFbx}, {".glb", readGltf}, {".gltf", readGltf},
      {".obj", readObj},     {".ply", readPly}, {".stl", readStl}};
  for (const auto& [extension, importer] : importers) {
    if (equalIgnoringCase(extensionOf(path), extension)) return importer;
  }
  return nullptr;
}

// A clip with no name gets that of its file, and a number tells apart those with the same name.
void nameClips(std::vector<SceneClip>& clips, std::string_view path) {
  std::map<std::string, std::size_t> uses;
  for (SceneClip& clip : clips) {
    if (clip.name.empty()) clip.name = replaceExtension(fileNameOf(path), "");
    while (const std::size_t earlier = uses[clip.name]++)
      clip.name += fmt::format("-{}", earlier + 1);
  }
}

float reachOf(const Mesh& mesh) {
  float square = 0;
  for (const auto& [x, y, z] : mesh.positions) square = std::max(square, x * x + y * y + z * z);
  return std::sqrt(square);
}

}  // namespace

bool isModelFile(std::string_view path) { return importerFor(path) != nullptr; }

Scene importScene(const std::string& path, Context& context) {
  constexpr std::uint64_t memoryPerByte = 4;
  SourceFile file = context.read(path);
  if (file.contents.empty()) fail(file.start(), "the file is empty", "export the model again");
  context.reserveMemory(memoryPerByte * file.contents.size());
  const Location start = file.start();
  Scene scene = importerFor(path)(std::move(file), context);
  nameClips(scene.clips, path);
  for (Geometry& geometry : scene.geometries) geometry.reach = reachOf(geometry.mesh);
  for (const ModelMaterial& material : scene.materials) {
    if (isUtf8(material.name)) continue;
    scene.faults.push_back(nameEncodingWarning.at(
        start,
        fmt::format("the name of the material '{}' is not UTF-8, so its letters are ambiguous",
                    material.name),
        "save the file as UTF-8; until then the submesh has the name's bytes as they are"));
  }
  return scene;
}

void failCutShort(const SourceFile& file) {
  fail(file.start(), fmt::format("the file is cut short after {} bytes", file.contents.size()),
       "export or copy it again");
}

}  // namespace kiln::pipeline
