#pragma once

// For meshes built with `compress`. Without the CMake option KILN_COMPRESSION, these functions take
// only the other meshes.

#include "kiln/file.hpp"
#include "kiln/mesh.hpp"

namespace kiln {

// The bytes that decoding a mesh needs. Both sizes are 0 for a mesh that is not compressed.
struct DecodingSizes {
  std::size_t memory = 0;   // Holds the decoded mesh, for as long as its view is in use.
  std::size_t scratch = 0;  // Free again when decodeMesh returns.
};

// Refuses sizes over maxAssetSize, and any that the file's contents could not fill.
Result<DecodingSizes> decodingSizesOf(Bytes file, Target target);

// Takes any native mesh, and allocates nothing. The spans must have the sizes above, and `memory`
// must be aligned to four bytes.
Result<MeshView> decodeMesh(Bytes file, Target target, std::span<std::byte> memory,
                            std::span<std::byte> scratch);

// Reads any native mesh, and decodes it if it is compressed.
Result<Loaded<MeshView>> loadMesh(Result<File> file, Target target);
inline Result<Loaded<MeshView>> loadMesh(const char* path, Target target) {
  return loadMesh(File::read(path), target);
}

}  // namespace kiln
