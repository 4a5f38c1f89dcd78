// kiln-bench-load-gltf GLB NATIVE_MESH prints the seconds that loading each takes.

#include <tiny_gltf.h>

#include "bench/turns.hpp"
#include "kiln/file.hpp"
#include "kiln/mesh.hpp"

namespace {

std::size_t loadGlb(const char* path) {
  tinygltf::Model model;
  std::string error;
  std::string warning;
  tinygltf::TinyGLTF loader;
  loader.SetImageLoader([](auto...) { return true; }, nullptr);  // Only the mesh is compared.
  return loader.LoadBinaryFromFile(&model, &error, &warning, path) ? model.accessors.size() : 0;
}

std::size_t loadChecked(const char* path) {
  const auto mesh = kiln::load(path, kiln::viewMesh, kiln::Target::OpenGl);
  return mesh ? mesh->indexCount : 0;
}

}  // namespace

int main(int count, char** words) {
  if (count != 3) return 2;
  return bench::timeInTurns({{loadGlb, words[1], 3}, {loadChecked, words[2], 3}});
}
