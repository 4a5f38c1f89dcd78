#include "tests/support/meshes.hpp"

#include <fmt/format.h>

#include "pipeline/builders/mesh/format/mesh_dump.hpp"
#include "pipeline/builders/model/import/importers.hpp"

namespace kiln::pipeline {

CookedMesh::CookedMesh(Cooked from, Target target) : cooked(std::move(from)) {
  const auto sizes = decodingSizesOf(cooked.view(), target);
  if (!sizes) throw std::runtime_error(cooked.messages + describe(sizes.error()));
  memory.resize(sizes->memory);
  std::vector<std::byte> scratch(sizes->scratch);
  const auto view = decodeMesh(cooked.view(), target, memory, scratch);
  if (!view) throw std::runtime_error(describe(view.error()));
  MeshView::operator=(*view);
}

std::vector<Vector4> CookedMesh::corners(Semantic semantic) const {
  std::vector<Vector4> values;
  const Attribute* attribute = layout.find(semantic);
  for (std::size_t at = 0; attribute != nullptr && at < indexCount; ++at)
    values.push_back(value(index(at), *attribute));
  return values;
}

Words CookedMesh::triangles(IndexRange range) const {
  Words all;
  for (std::size_t at = range.first; at < range.first + range.count; at += 3) {
    Words rotations(3);
    for (std::size_t i = 0; i < 9; ++i)
      rotations[i / 3] +=
          asText(vertices.subspan(index(at + (i / 3 + i) % 3) * vertexSize, vertexSize));
    all.push_back(std::ranges::min(rotations));
  }
  std::ranges::sort(all);
  return all;
}

std::string CookedMesh::dump() const { return dumpMesh(*this, container.target); }

Cooked cookModel(const std::string& extension, const std::string& bytes, const Words& settings,
                 Files others) {
  others["a" + extension] = bytes;
  return cookFile("mesh", "a" + extension, settings, others);
}

Scene importModel(const std::string& extension, const std::string& bytes, Files others) {
  MemoryDisk disk;
  others["a" + extension] = bytes;
  for (const auto& [path, contents] : others) disk.put(path, contents);
  SourceTree tree(disk, "", {""});
  Context context(tree);
  return importScene("a" + extension, context);
}

std::string ballMesh(int rings, double radius, double offset) {
  return fmt::format("local n, r, o = {}, {}, {}", rings, radius, offset) + R"(
    local v, i = {}, {}
    for y = 0, n do for x = 0, n do
      local a, b = math.pi * y / n, 2 * math.pi * (x % n) / n
      local d = { math.sin(a) * math.sin(b), -math.cos(a), math.sin(a) * math.cos(b) }
      local k = r * (1 + 0.1 * math.sin(9 * d[1]) * math.sin(7 * d[2]))
      v[#v + 1] = { position = { o + k * d[1], k * d[2], k * d[3] }, normal = d, uv = { r * x / n, y / n } }
      local at = y * (n + 1) + x
      if x < n and y < n then table.move({ at, at + 1, at + n + 2, at, at + n + 2, at + n + 1 }, 1, 6, #i + 1, i) end
    end end
    return { vertices = v, indices = i,
             submeshes = { { name = "south", index_count = 6 * n }, { name = "rest", index_count = #i - 6 * n } } })";
}

}  // namespace kiln::pipeline
