#pragma once

#include <memory>

#include "pipeline/builders/model/import/gltf/gltf_file.hpp"

namespace draco {
class Mesh;
}

namespace kiln::pipeline {

// A primitive's KHR_draco_mesh_compression, decoded.
class DracoPrimitive {
 public:
  DracoPrimitive(GltfFile& file, Value extension);

  std::vector<std::uint32_t> triangles() const;
  // Whether the attribute with this name, such as "POSITION", is among the compressed ones.
  bool has(std::string_view name) const { return static_cast<bool>(fieldOf(attributes_, name)); }
  // Returns its values as readAccessor would. The accessor says whether they are normalised.
  template <typename Item>
  std::vector<Item> values(std::string_view name, Value accessor) const;

 private:
  Value attributes_;
  std::shared_ptr<draco::Mesh> mesh_;
};

}  // namespace kiln::pipeline
