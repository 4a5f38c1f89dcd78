// kiln-bench-load-gltf GLB BUILT_FILE times tinygltf's load of the GLB, the checked load of the
// built file, and a bare read of the GLB, which is the least that any glTF loader must do. The
// built file is a mesh, or a model below the current folder, whose meshes and clips are loaded too.

#include <tiny_gltf.h>

#include "bench/turns.hpp"
#include "kiln/clip.hpp"
#include "kiln/file.hpp"
#include "kiln/mesh.hpp"

namespace {

std::size_t loadGlb(const char* path) {
  tinygltf::Model model;
  std::string error;
  std::string warning;
  tinygltf::TinyGLTF loader;
  loader.SetImageLoader([](auto...) { return true; }, nullptr);  // Images are not compared.
  return loader.LoadBinaryFromFile(&model, &error, &warning, path) ? model.accessors.size() : 0;
}

std::size_t readBare(const char* path) {
  const auto file = kiln::File::read(path);
  return file ? file->bytes().size() : 0;
}

std::size_t loadChecked(const char* path) {
  const auto mesh = kiln::load(path, kiln::viewMesh, kiln::Target::OpenGl);
  return mesh ? mesh->indexCount : 0;
}

// It keeps every file until all are loaded, as a game would.
std::size_t loadWholeModel(const char* path) {
  constexpr kiln::Target target = kiln::Target::OpenGl;
  const auto model = kiln::load(path, kiln::viewModel, target);
  if (!model) return 0;
  std::vector<kiln::Result<kiln::Loaded<kiln::MeshView>>> meshes;
  std::vector<kiln::Result<kiln::Loaded<kiln::ClipView>>> clips;
  meshes.reserve(model->meshCount);
  clips.reserve(model->clipCount);
  for (std::size_t number = 0; number < model->meshCount; ++number) {
    if (!meshes.emplace_back(kiln::load(model->meshPath(number).data(), kiln::viewMesh, target)))
      return 0;
  }
  for (std::size_t number = 0; number < model->clipCount; ++number) {
    if (!clips.emplace_back(kiln::load(model->clip(number).path.data(), kiln::viewClip, target)))
      return 0;
  }
  return meshes.size() + clips.size();
}

}  // namespace

int main(int count, char** words) {
  if (count != 3) return 2;
  const bool isModel = std::string_view(words[2]).ends_with(".kmodel");
  return bench::timeInTurns({{loadGlb, words[1], 3},
                             {isModel ? loadWholeModel : loadChecked, words[2], 3},
                             {readBare, words[1], 3}},
                            21);
}
