#include "render/mesh.hpp"

#include <algorithm>

namespace kiln::render {

Mesh::Mesh(const MeshView& view)
    : bounds(view.bounds.value_or(Bounds())),
      quantization(view.quantization.value_or(Quantization())) {
  for (std::size_t number = 0; number < view.levelCount; ++number) {
    Level& level =
        levels.emplace_back(Level{view.levelError(number), {view.range(number, 0).first, 0}});
    for (std::size_t submesh = 0; submesh < view.submeshCount; ++submesh)
      level.whole.count += level.submeshes.emplace_back(view.range(number, submesh)).count;
  }
  for (std::size_t submesh = 0; submesh < view.submeshCount; ++submesh)
    materials.emplace_back(view.submesh(submesh).material);
}

const Mesh::Level& Mesh::coarsestLevelWithin(float error) const {
  return *(std::ranges::upper_bound(levels.begin() + 1, levels.end(), error, {}, &Level::error) -
           1);
}

}  // namespace kiln::render
