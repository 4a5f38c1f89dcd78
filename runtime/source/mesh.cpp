#include "kiln/mesh.hpp"

#include <algorithm>
#include <tuple>

#include "kiln/internal/scan.hpp"
#include "kiln/morph.hpp"

namespace kiln {
namespace {

// One walk finds those that every mesh has, since a small mesh's load is little else.
struct MeshSections {
  explicit MeshSections(const Container& container) {
    for (std::size_t at = 0; at < container.sections.size();) {
      const Section section = container.next(at);
      Section* own = placeFor(section.tag);
      if (own != nullptr && own->data.data() == nullptr) *own = section;
    }
  }

  Section* placeFor(Tag tag) {
    constexpr auto number = [](Tag it) { return std::bit_cast<std::uint32_t>(it); };
    switch (number(tag)) {
      case number(indicesTag): return &indices;
      case number(verticesTag): return &vertices;
      case number(attributesTag): return &attributes;
      case number(boundsTag): return &bounds;
      default: hasOthers = true; return nullptr;
    }
  }

  Section indices;
  Section vertices;
  Section attributes;
  Section bounds;
  bool hasOthers = false;
};

std::optional<Error> checkDrawable(const MeshView& mesh) {
  const std::size_t count = mesh.indices.size() / mesh.indexSize;
  if (mesh.indexCount == 0 || count % 3 != 0)
    return malformed("its indices do not make whole triangles");
  if (mesh.layout.find(Semantic::Position) == nullptr) return malformed("it has no positions");
  if (mesh.layout.size() > mesh.vertexSize) return malformed("an attribute is outside its vertex");
  const scan::Loops& loops = scan::fastest();
  const auto findLargest = mesh.indexSize == 2 ? loops.largest16 : loops.largest32;
  const std::uint32_t largest = findLargest(mesh.indices.data(), count);
  if (largest >= mesh.vertexCount) {
    return Error{ErrorCode::IndexOutOfRange, largest, mesh.vertexCount};
  }
  return std::nullopt;
}

// The ranges follow one another through all the indices. Returns where level 0 ends.
Result<std::uint32_t> checkSubmeshes(const Container& container, std::uint32_t indexCount) {
  const Section submeshes = container.find(submeshesTag);
  const Section levels = container.find(levelsTag);
  const Section ranges = container.find(rangesTag);
  if (submeshes.count == 0 && levels.count == 0) return indexCount;
  if (!submeshes.holds<SubmeshRecord>() || !levels.holds<float>() || !ranges.holds<IndexRange>() ||
      ranges.count != std::uint64_t{submeshes.count} * levels.count) {
    return malformed("its submeshes, levels and ranges do not agree");
  }
  const Section names = container.find(namesTag);
  for (std::uint32_t number = 0; number < submeshes.count; ++number) {
    const auto record = submeshes.record<SubmeshRecord>(number);
    if (!names.hasTextAt(record.name) || !names.hasTextAt(record.material))
      return malformed("a submesh's name is outside the file");
  }
  std::uint64_t end = 0;
  for (std::uint32_t number = 0; number < ranges.count; ++number) {
    const auto range = ranges.record<IndexRange>(number);
    if (range.first != end || range.count % 3 != 0)
      return malformed("a range of indices is misplaced");
    end += range.count;
  }
  if (end != indexCount) return malformed("its ranges do not cover its indices");
  const auto last = ranges.record<IndexRange>(submeshes.count - 1);
  return last.first + last.count;
}

template <typename Number>
std::uint32_t largestJoint(const MeshView& mesh, std::size_t offset) {
  Number largest = 0;
  for (; offset < mesh.vertices.size(); offset += mesh.vertexSize) {
    for (const Number joint : recordAt<std::array<Number, 4>>(mesh.vertices, offset))
      largest = std::max(largest, joint);
  }
  return largest;
}

std::optional<Error> checkSkin(const MeshView& mesh) {
  const Section joints = mesh.container.find(jointsTag);
  const Section names = mesh.container.find(namesTag);
  if (!joints.isEmptyOrHolds<JointRecord>()) return malformed("its joints are too small");
  for (std::uint32_t number = 0; number < joints.count; ++number) {
    const auto record = joints.record<JointRecord>(number);
    if (!names.hasTextAt(record.name)) return malformed("a joint's name is outside the file");
    if (record.parent >= number && record.parent != noParent)
      return malformed("a joint comes before its parent");
  }
  const Attribute* used = mesh.layout.find(Semantic::Joints);
  if (used == nullptr) return std::nullopt;
  if (infoOf(used->format).kind != NumberKind::Uint)
    return malformed("its joints are not whole numbers");
  const auto findLargest = used->format == AttributeFormat::Uint8x4 ? largestJoint<std::uint8_t>
                                                                    : largestJoint<std::uint16_t>;
  if (findLargest(mesh, used->offset) >= joints.count)
    return malformed("a vertex's joint is not in the skeleton");
  return std::nullopt;
}

std::optional<Error> checkMorphs(const MeshView& mesh) {
  const Section shapes = mesh.container.find(morphShapesTag);
  const Section deltas = mesh.container.find(morphDeltasTag);
  const auto hasItsDeltas = [&](const MorphShape& it) { return it.deltas.isWithin(deltas.count); };
  const auto hasItsVertex = [&](const MorphDelta& it) { return it.vertex < mesh.vertexCount; };
  if (!shapes.isEmptyOrHolds<MorphShape>() || !deltas.isEmptyOrHolds<MorphDelta>() ||
      !shapes.allAre<MorphShape>(hasItsDeltas) || !deltas.allAre<MorphDelta>(hasItsVertex))
    return malformed("a morph target is outside the mesh");
  return std::nullopt;
}

std::optional<Error> complete(MeshView& mesh, const Container& container,
                              const MeshSections& sections) {
  mesh.container = container;
  if (mesh.indexSize != 2 && mesh.indexSize != 4)
    return container.find(compressionTag).count > 0
               ? Error{ErrorCode::Compressed, 0, 0, "loadMesh or decodeMesh"}
               : malformed("it has no usable indices");
  if (!sections.attributes.holds<Attribute>()) return malformed("it has no vertex layout");
  if (!sections.bounds.holds<Bounds>()) return malformed("it has no bounds");
  for (std::uint32_t i = 0; i < sections.attributes.count; ++i) {
    if (!mesh.layout.add(sections.attributes.record<Attribute>(i)))
      return malformed("an attribute is unknown or repeated");
  }
  mesh.bounds = sections.bounds.record<Bounds>();
  if (!sections.hasOthers && mesh.layout.find(Semantic::Joints) == nullptr)
    return checkDrawable(mesh);

  if (const Section quantization = container.find(quantizationTag);
      quantization.holds<Quantization>())
    mesh.quantization = quantization.record<Quantization>();
  const auto fullCount = checkSubmeshes(container, mesh.indexCount);
  if (!fullCount) return fullCount.error();
  mesh.indexCount = *fullCount;
  mesh.submeshCount = std::max(container.find(submeshesTag).count, 1U);
  mesh.levelCount = std::max(container.find(levelsTag).count, 1U);
  mesh.jointCount = container.find(jointsTag).count;
  mesh.morphShapeCount = container.find(morphShapesTag).count;
  if (const auto error = checkDrawable(mesh)) return error;
  if (const auto error = checkMorphs(mesh)) return error;
  return checkSkin(mesh);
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
  MeshView mesh;
  std::tie(mesh.indexCount, mesh.indexSize, mesh.indices) =
      std::tie(indices.count, indices.recordSize, indices.data);
  std::tie(mesh.vertexCount, mesh.vertexSize, mesh.vertices) =
      std::tie(vertices.count, vertices.recordSize, vertices.data);
  return mesh;
}

}  // namespace

std::uint32_t MeshView::index(std::size_t position) const {
  return indexSize == 2 ? recordAt<std::uint16_t>(indices, position * 2)
                        : recordAt<std::uint32_t>(indices, position * 4);
}

std::array<float, 4> MeshView::value(std::size_t vertex, const Attribute& attribute) const {
  std::array numbers =
      readAttribute(attribute.format, &vertices[vertex * vertexSize + attribute.offset]);
  if (attribute.semantic == Semantic::Position && quantization)
    std::ranges::copy(quantization->restore({numbers[0], numbers[1], numbers[2]}), numbers.begin());
  return numbers;
}

Submesh MeshView::submesh(std::size_t number) const {
  const Section submeshes = container.find(submeshesTag);
  if (submeshes.count == 0) return {"", "", bounds.value_or(Bounds())};
  const auto record = submeshes.record<SubmeshRecord>(number);
  const Section names = container.find(namesTag);
  return {names.textAt(record.name), names.textAt(record.material), record.bounds};
}

float MeshView::levelError(std::size_t level) const {
  return level == 0 ? 0 : container.find(levelsTag).record<float>(level);
}

IndexRange MeshView::range(std::size_t level, std::size_t submeshNumber) const {
  const std::uint32_t count = container.find(submeshesTag).count;
  if (count == 0) return {0, indexCount};
  return container.find(rangesTag).record<IndexRange>(level * count + submeshNumber);
}

Joint MeshView::joint(std::size_t number) const {
  const auto record = container.find(jointsTag).record<JointRecord>(number);
  return {container.find(namesTag).textAt(record.name), record.parent, record.inverseBind,
          record.rest};
}

Result<MeshView> viewMesh(Bytes file, Target target) {
  const auto container = openContainer(file, Kind::Mesh, target);
  if (!container) return container.error();
  return viewMeshSections(*container);
}

Result<MeshView> viewMeshSections(const Container& container) {
  const MeshSections sections(container);
  Result<MeshView> result = viewOf(sections.indices, sections.vertices);
  if (const auto error = complete(*result, container, sections)) result = *error;
  return result;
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
  if (const auto error = checkDrawable(mesh)) return *error;
  return mesh;
}

}  // namespace kiln
