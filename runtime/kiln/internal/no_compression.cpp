// A runtime without KILN_COMPRESSION has these in place of compressed_mesh.cpp. They take a plain
// mesh, and give the error Compressed for any other.

#include "kiln/compressed_mesh.hpp"

namespace kiln {

Result<DecodingSizes> decodingSizesOf(Bytes file, Target target) {
  const auto mesh = viewMesh(file, target);
  if (!mesh) return mesh.error();
  return DecodingSizes();
}

Result<MeshView> decodeMesh(Bytes file, Target target, std::span<std::byte> /*memory*/,
                            std::span<std::byte> /*scratch*/) {
  return viewMesh(file, target);
}

Result<Loaded<MeshView>> loadMesh(Result<File> file, Target target) {
  return load(std::move(file), viewMesh, target);
}

}  // namespace kiln
