// Meshes and their morph targets.

#include "kiln/c/files.hpp"
#include "kiln/compressed_mesh.hpp"
#include "kiln/morph.hpp"

using namespace kiln;
using namespace kiln::c;

static_assert(allSemantics.size() == KILN_SEMANTIC_COUNT &&
              numberOf(NumberKind::Uint) == KILN_NUMBER_UINT);
static_assert(noParent == KILN_NONE);

namespace {

kiln_mesh plainMesh(const MeshView& it) {
  const Quantization stored =
      it.quantization && it.quantization->positionBits > 0 ? *it.quantization : Quantization();
  kiln_mesh mesh{.indices = it.indices.data(),
                 .vertices = it.vertices.data(),
                 .indices_size = it.indices.size(),
                 .index_count = it.indexCount,
                 .index_size = it.indexSize,
                 .vertex_count = it.vertexCount,
                 .vertex_size = it.vertexSize,
                 .bounds = std::bit_cast<kiln_bounds>(it.bounds.value_or(Bounds())),
                 .position_offset = {stored.offset[0], stored.offset[1], stored.offset[2]},
                 .position_scale = stored.scale,
                 .submesh_count = it.submeshCount,
                 .level_count = it.levelCount,
                 .joint_count = it.jointCount,
                 .morph_shape_count = it.morphShapeCount,
                 .morph_delta_count = morphDeltaCount(it)};
  for (const auto [semantic, format, offset] : it.layout.attributes()) {
    const AttributeFormatInfo info = infoOf(format);
    mesh.attributes[numberOf(semantic)] = {info.count, numberOf(info.kind), info.numberSize,
                                           offset};
  }
  return mesh;
}

}  // namespace

kiln_status kiln_view_mesh(const void* bytes, size_t size, kiln_target target, kiln_mesh* mesh) {
  return viewBytes(bytes, size, target, mesh, viewMesh, plainMesh);
}

kiln_status kiln_open_mesh(kiln_file* file, kiln_target target, kiln_mesh* mesh) {
  if (mesh != nullptr) *mesh = {};
  const File* kept = keptIn<File>(file);
  if (kept == nullptr || !isTarget(target) || mesh == nullptr) return badArgument();
  auto loaded = loadMesh(File::borrow(kept->bytes()), static_cast<Target>(target));
  if (!loaded) return failed(loaded.error());
  if (loaded->file.bytes().data() != file->bytes) {
    kiln_free_file(file);
    keepFile(std::move(loaded->file), *file);
  }
  return fillView(Result(loaded->view()), *mesh, plainMesh);
}

kiln_status kiln_measure_mesh(const void* bytes, size_t size, kiln_target target, size_t* memory,
                              size_t* scratch) {
  if (!isArray(bytes, size) || !isTarget(target) || memory == nullptr || scratch == nullptr)
    return badArgument();
  const auto sizes = decodingSizesOf(spanOfBytes(bytes, size), static_cast<Target>(target));
  if (!sizes) return failed(sizes.error());
  *memory = sizes->memory;
  *scratch = sizes->scratch;
  return KILN_OK;
}

kiln_status kiln_decode_mesh(const void* bytes, size_t size, kiln_target target, void* memory,
                             size_t capacity, void* scratch, size_t room, kiln_mesh* mesh) {
  if (mesh != nullptr) *mesh = {};
  if (mesh == nullptr || !isArray(memory, capacity) || !isArray(scratch, room) ||
      std::bit_cast<std::uintptr_t>(memory) % 4 != 0)
    return badArgument();
  DecodingSizes needed;
  if (const kiln_status status =
          kiln_measure_mesh(bytes, size, target, &needed.memory, &needed.scratch))
    return status;
  if (capacity < needed.memory || room < needed.scratch) return shortBuffer();
  return fillView(decodeMesh(spanOfBytes(bytes, size), static_cast<Target>(target),
                             {static_cast<std::byte*>(memory), capacity},
                             {static_cast<std::byte*>(scratch), room}),
                  *mesh, plainMesh);
}

kiln_status kiln_view_classic_mesh(const void* bytes, size_t size, const uint32_t* semantics,
                                   size_t count, kiln_mesh* mesh) {
  if (mesh != nullptr) *mesh = {};
  std::array<Semantic, KILN_SEMANTIC_COUNT> own{};
  if (semantics == nullptr || count == 0 || count > own.size()) return badArgument();
  for (std::size_t at = 0; at < count; ++at) {
    if (semantics[at] >= KILN_SEMANTIC_COUNT) return badArgument();
    own[at] = static_cast<Semantic>(semantics[at]);
  }
  return viewBytes(
      bytes, size, mesh,
      [&](Bytes file) { return viewClassicMesh(file, std::span(own).first(count)); }, plainMesh);
}

kiln_status kiln_get_submesh(const kiln_mesh* mesh, uint32_t level, uint32_t number,
                             kiln_submesh* submesh) {
  if (withItem(mesh, &MeshView::levelCount, level) == nullptr) return badArgument();
  return give(withItem(mesh, &MeshView::submeshCount, number), submesh, [&](const MeshView& it) {
    const auto [name, material, bounds] = it.submesh(number);
    const auto [first, count] = it.range(level, number);
    return kiln_submesh{
        cText(name),         cText(material), first, count, std::bit_cast<kiln_bounds>(bounds),
        it.levelError(level)};
  });
}

kiln_status kiln_get_mesh_joint(const kiln_mesh* mesh, uint32_t number, kiln_joint* joint) {
  return give(withItem(mesh, &MeshView::jointCount, number), joint, [&](const MeshView& it) {
    const auto [name, parent, inverseBind, rest] = it.joint(number);
    return kiln_joint{cText(name), parent, std::bit_cast<kiln_matrix>(inverseBind),
                      std::bit_cast<kiln_matrix>(rest)};
  });
}

kiln_status kiln_get_vertex_value(const kiln_mesh* mesh, uint32_t vertex, uint32_t semantic,
                                  float value[4]) {
  const MeshView* view = withItem(mesh, &MeshView::vertexCount, vertex);
  if (view == nullptr || semantic >= KILN_SEMANTIC_COUNT || value == nullptr) return badArgument();
  const Attribute* attribute = view->layout.find(static_cast<Semantic>(semantic));
  if (attribute == nullptr) return failed(KILN_NOT_FOUND, "the mesh has no such attribute");
  std::ranges::copy(view->value(vertex, *attribute), value);
  return KILN_OK;
}

kiln_status kiln_morph_vertices(const kiln_mesh* mesh, const float* weights, size_t count,
                                float* positions, float* normals, size_t capacity) {
  const MeshView* view = keptIn<MeshView>(mesh);
  if (view == nullptr || !isArray(weights, count) || positions == nullptr) return badArgument();
  if (capacity < view->vertexCount) return shortBuffer();
  const auto vectorsAt = [&](float* first) {
    return std::span(reinterpret_cast<std::array<float, 3>*>(first),
                     first != nullptr ? view->vertexCount : 0);
  };
  morphVertices(*view, {weights, count}, vectorsAt(positions), vectorsAt(normals));
  return KILN_OK;
}

kiln_status kiln_get_morph_shape(const kiln_mesh* mesh, uint32_t number, const float* weights,
                                 size_t count, kiln_morph_shape* shape) {
  if (!isArray(weights, count)) return badArgument();
  return give(withItem(mesh, &MeshView::morphShapeCount, number), shape, [&](const MeshView& it) {
    const auto [weight, stops, deltas] = morphShape(it, number);
    return kiln_morph_shape{deltas.first, deltas.count, weight,
                            stops.shareAt(weight < count ? weights[weight] : 0)};
  });
}

kiln_status kiln_get_morph_delta(const kiln_mesh* mesh, uint32_t number, kiln_morph_delta* delta) {
  const MeshView* view = keptIn<MeshView>(mesh);
  if (view != nullptr && number >= morphDeltaCount(*view)) return badArgument();
  return give(view, delta, [&](const MeshView& it) {
    return std::bit_cast<kiln_morph_delta>(morphDelta(it, number));
  });
}
