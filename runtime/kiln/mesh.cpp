#include "kiln/mesh.hpp"

#include <algorithm>

#include "kiln/container.hpp"
#include "kiln/scan.hpp"

namespace kiln {
namespace {

constexpr AttributeFormat usualFormat(Semantic semantic) {
  switch (semantic) {
    case Semantic::Color: return AttributeFormat::Unorm8x4;
    case Semantic::Uv: return AttributeFormat::Float2;
    case Semantic::Tangent: return AttributeFormat::Float4;
    default: return AttributeFormat::Float3;
  }
}

Result<MeshView> checkDrawable(const MeshView& mesh) {
  if (mesh.indexCount == 0 || mesh.indexCount % 3 != 0) {
    return malformed("its indices do not make whole triangles");
  }
  if (mesh.layout.find(Semantic::Position) == nullptr) return malformed("it has no positions");
  if (mesh.layout.size() > mesh.vertexSize) return malformed("an attribute is outside its vertex");
  const scan::Loops& loops = scan::fastest();
  const auto findLargest = mesh.indexSize == 2 ? loops.largest16 : loops.largest32;
  const std::uint32_t largest = findLargest(mesh.indices.data(), mesh.indexCount);
  if (largest >= mesh.vertexCount) {
    return Error{ErrorCode::IndexOutOfRange, largest, mesh.vertexCount};
  }
  return mesh;
}

// Reads a count at `offset` and that many records after it, and moves `offset` past them.
Result<Section> takeClassicArray(Bytes file, std::size_t& offset, std::uint32_t recordSize) {
  const std::size_t start = offset + sizeof(ClassicCount);
  if (start > file.size()) return Error{ErrorCode::CutShort, file.size(), start};
  const std::uint32_t count = recordAt<ClassicCount>(file, offset);
  offset = start + std::size_t{count} * recordSize;
  if (offset > file.size()) return Error{ErrorCode::CutShort, file.size(), offset};
  return Section{{}, count, recordSize, file.subspan(start, offset - start)};
}

MeshView viewOf(const Section& indices, const Section& vertices) {
  return {indices.count,  indices.recordSize,  indices.data,
          vertices.count, vertices.recordSize, vertices.data};
}

}  // namespace

VertexLayout VertexLayout::packed(std::span<const Semantic> semantics) {
  VertexLayout layout;
  for (const Semantic semantic : semantics) {
    layout.add({semantic, usualFormat(semantic), static_cast<std::uint16_t>(layout.size())});
  }
  return layout;
}

bool VertexLayout::add(Attribute attribute) {
  const bool known = attribute.semantic <= allSemantics.back() && sizeOf(attribute.format) != 0;
  if (!known || find(attribute.semantic) != nullptr) return false;
  attributes_[count_++] = attribute;
  return true;
}

const Attribute* VertexLayout::find(Semantic semantic) const {
  for (const Attribute& attribute : attributes()) {
    if (attribute.semantic == semantic) return &attribute;
  }
  return nullptr;
}

std::uint32_t VertexLayout::size() const {
  std::uint32_t end = 0;
  for (const Attribute& attribute : attributes()) {
    end = std::max(end, attribute.offset + sizeOf(attribute.format));
  }
  return end;
}

std::uint32_t MeshView::index(std::size_t position) const {
  return indexSize == 2 ? recordAt<std::uint16_t>(indices, position * 2)
                        : recordAt<std::uint32_t>(indices, position * 4);
}

Result<MeshView> viewMesh(Bytes file, Target target) {
  const auto container = openContainer(file, Kind::Mesh, target);
  if (!container) return container.error();
  const Section attributes = container->find(attributesTag);
  const Section bounds = container->find(boundsTag);
  MeshView mesh = viewOf(container->find(indicesTag), container->find(verticesTag));
  if (mesh.indexSize != 2 && mesh.indexSize != 4) return malformed("it has no usable indices");
  if (!attributes.holds<Attribute>()) return malformed("it has no vertex layout");
  if (!bounds.holds<Bounds>()) return malformed("it has no bounds");
  for (std::uint32_t i = 0; i < attributes.count; ++i) {
    if (!mesh.layout.add(attributes.record<Attribute>(i))) {
      return malformed("an attribute is unknown or repeated");
    }
  }
  mesh.bounds = bounds.record<Bounds>();
  return checkDrawable(mesh);
}

Result<MeshView> viewClassicMesh(Bytes file, std::span<const Semantic> attributes) {
  const VertexLayout layout = VertexLayout::packed(attributes);
  std::size_t offset = 0;
  const auto indices = takeClassicArray(file, offset, sizeof(ClassicIndex));
  if (!indices) return indices.error();
  const auto vertices = takeClassicArray(file, offset, layout.size());
  if (!vertices) return vertices.error();
  if (offset != file.size()) return malformed("its vertices are larger than these attributes");
  MeshView mesh = viewOf(*indices, *vertices);
  mesh.layout = layout;
  return checkDrawable(mesh);
}

}  // namespace kiln
