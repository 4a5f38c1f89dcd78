#include "kiln/compressed_mesh.hpp"

#include <meshoptimizer.h>
#define ZSTD_STATIC_LINKING_ONLY  // For a context in the caller's memory.
#include <zstd.h>

#include "kiln/internal/mesh_coding.hpp"

namespace kiln {
namespace {

using Room = std::span<std::byte>;

// meshoptimizer needs a byte for each triangle, and for each 64 bytes of vertices.
constexpr std::uint64_t mostVertexRatio = 64;

struct CompressedMesh : Compression {
  Section codings;
  Bytes frame;

  std::uint64_t indicesSize() const { return std::uint64_t{indexCount} * indexSize; }
  std::uint64_t verticesSize() const { return std::uint64_t{vertexCount} * vertexSize; }
  std::uint64_t contentSize() const {
    return std::uint64_t{sectionBytes} + indexBytes + vertexBytes;
  }
  std::uint64_t memorySize() const {
    return 2 * sizeof(SectionHeader) + paddedSize(indicesSize()) + paddedSize(verticesSize()) +
           sectionBytes;
  }
  DecodingSizes sizes() const {
    return {static_cast<std::size_t>(memorySize()),
            static_cast<std::size_t>(contentSize()) + sectionAlignment + ZSTD_estimateDCtxSize()};
  }
};

Result<CompressedMesh> openCompressed(const Container& container) {
  const Section compression = container.find(compressionTag);
  const Section codings = container.find(codingsTag);
  if (!compression.holds<Compression>() || !codings.holds<AttributeCoding>())
    return malformed("it does not say how it is compressed");
  const CompressedMesh mesh{compression.record<Compression>(), codings,
                            container.find(frameTag).data};

  std::uint32_t codedSize = 0;
  for (std::uint32_t number = 0; number < codings.count; ++number) {
    const auto coding = codings.record<AttributeCoding>(number);
    if (!isValid(coding, mesh.vertexSize) || coding.attribute.offset != codedSize)
      return malformed("an attribute's coding is unknown");
    codedSize += sizeOf(coding.attribute.format);
  }
  if (codedSize != mesh.vertexSize || (mesh.indexSize != 2 && mesh.indexSize != 4) ||
      mesh.indexCount % 3 != 0 || mesh.vertexCount == 0 || mesh.indexCodec > IndexCodec::Sequence ||
      mesh.vertexCodec > VertexCodec::Meshoptimizer) {
    return malformed("its compression is unknown");
  }

  const std::uint64_t vertexRatio = mesh.vertexCodec == VertexCodec::Planes ? 1 : mostVertexRatio;
  if (mesh.contentSize() != ZSTD_getFrameContentSize(mesh.frame.data(), mesh.frame.size()) ||
      mesh.contentSize() > mesh.frame.size() * maxZstdRatio ||
      mesh.indexCount / 3 > mesh.indexBytes ||
      mesh.verticesSize() > mesh.vertexBytes * vertexRatio) {
    return malformed("it states a size that its contents cannot have");
  }
  if (const std::uint64_t size = std::max(mesh.memorySize(), mesh.contentSize());
      size > maxAssetSize)
    return Error{ErrorCode::TooLarge, size, maxAssetSize};
  return mesh;
}

bool decompress(Bytes frame, Room content, Room workspace) {
  void* start = workspace.data();
  std::size_t size = workspace.size();
  std::align(sectionAlignment, 1, start, size);
  return ZSTD_decompressDCtx(ZSTD_initStaticDCtx(start, size), content.data(), content.size(),
                             frame.data(), frame.size()) == content.size();
}

// Starts a section at the front of `memory`, takes it off that, and returns its records' room.
Room takeSectionRoom(Room& memory, Tag tag, std::uint32_t count, std::uint32_t recordSize) {
  const SectionHeader header{tag, count, recordSize};
  const std::size_t size = std::size_t{count} * recordSize;
  std::memcpy(memory.data(), &header, sizeof(header));
  const Room padded = memory.subspan(sizeof(header), static_cast<std::size_t>(paddedSize(size)));
  std::ranges::fill(padded.subspan(size), std::byte{0});
  memory = memory.subspan(sizeof(header) + padded.size());
  return padded.first(size);
}

const unsigned char* charsOf(Bytes bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

bool decodeIndices(const CompressedMesh& mesh, Bytes coded, Room indices) {
  using Decode = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
  const Decode decoders[] = {meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
  return decoders[static_cast<int>(mesh.indexCodec)](
             indices.data(), mesh.indexCount, mesh.indexSize, charsOf(coded), coded.size()) == 0;
}

template <typename Code>
void decodePlanes(const AttributeCoding& coding, const MeshView& mesh, Bytes planes,
                  Room vertices) {
  const std::size_t count = infoOf(coding.attribute.format).count;
  const auto placeOf = [&](std::size_t vertex, std::size_t number) {
    return vertex * mesh.vertexSize + coding.attribute.offset + number * sizeof(Code);
  };
  const auto restore = [&](std::size_t vertex, std::size_t number, std::uint32_t predicted) {
    std::uint32_t stored = 0;
    for (std::size_t byte = 0; byte < sizeof(Code); ++byte)
      stored |= std::to_integer<std::uint32_t>(
                    planes[(number * sizeof(Code) + byte) * mesh.vertexCount + vertex])
                << 8 * byte;
    const auto code = static_cast<Code>(predicted + fromZigzag(static_cast<Code>(stored)));
    std::memcpy(&vertices[placeOf(vertex, number)], &code, sizeof(code));
  };
  for (std::size_t number = 0; number < count; ++number) restore(0, number, 0);
  forEachPrediction(coding.prediction, mesh,
                    [&](std::size_t vertex, std::size_t a, std::size_t b, std::size_t c) {
                      for (std::size_t number = 0; number < count; ++number) {
                        const auto codeOf = [&](std::size_t other) {
                          return recordAt<Code>(vertices, placeOf(other, number));
                        };
                        restore(vertex, number, codeOf(a) + codeOf(b) - codeOf(c));
                      }
                    });
}

void decodeAttribute(const AttributeCoding& coding, const MeshView& mesh, Bytes coded,
                     Room vertices) {
  const std::size_t size = sizeOf(coding.attribute.format);
  const Bytes own = coded.subspan(std::size_t{coding.attribute.offset} * mesh.vertexCount);
  if (coding.prediction != Prediction::None) {
    return withCodeType(coding.attribute.format, [&]<typename Code>(Code) {
      decodePlanes<Code>(coding, mesh, own, vertices);
    });
  }
  for (std::size_t vertex = 0; vertex < mesh.vertexCount; ++vertex)
    std::memcpy(&vertices[vertex * mesh.vertexSize + coding.attribute.offset], &own[vertex * size],
                size);
}

bool decodeVertices(const CompressedMesh& mesh, Bytes indices, Bytes coded, Room vertices) {
  const MeshView view{mesh.indexCount, mesh.indexSize, indices, mesh.vertexCount, mesh.vertexSize};
  for (std::size_t at = 0; at < mesh.indexCount; ++at) {
    if (view.index(at) >= mesh.vertexCount) return false;
  }
  if (mesh.vertexCodec == VertexCodec::Meshoptimizer &&
      meshopt_decodeVertexBuffer(vertices.data(), mesh.vertexCount, mesh.vertexSize, charsOf(coded),
                                 coded.size()) != 0) {
    return false;
  }
  for (std::uint32_t number = 0; number < mesh.codings.count; ++number) {
    const auto coding = mesh.codings.record<AttributeCoding>(number);
    if (mesh.vertexCodec == VertexCodec::Planes) decodeAttribute(coding, view, coded, vertices);
    if (coding.expansion == Expansion::None) continue;
    for (std::size_t at = 0; at < vertices.size(); at += mesh.vertexSize)
      expand(coding, &vertices[at]);
  }
  return true;
}

bool isCompressed(const Container& container) { return container.find(compressionTag).count > 0; }

Result<MeshView> decode(const CompressedMesh& mesh, Target target, Room memory, Room scratch) {
  assert(memory.size() >= mesh.sizes().memory && scratch.size() >= mesh.sizes().scratch);
  const Container decoded{Kind::Mesh, target, memory.first(mesh.sizes().memory)};
  const Room content = scratch.first(static_cast<std::size_t>(mesh.contentSize()));
  const Room indices = takeSectionRoom(memory, indicesTag, mesh.indexCount, mesh.indexSize);
  const Room vertices = takeSectionRoom(memory, verticesTag, mesh.vertexCount, mesh.vertexSize);
  if (!decompress(mesh.frame, content, scratch.subspan(content.size())) ||
      !decodeIndices(mesh, content.subspan(mesh.sectionBytes, mesh.indexBytes), indices) ||
      !decodeVertices(mesh, indices, content.last(mesh.vertexBytes), vertices)) {
    return malformed("its compressed data does not decode");
  }
  std::ranges::copy(content.first(mesh.sectionBytes), memory.begin());
  for (Bytes rest = decoded.sections; !rest.empty();) {
    if (!takeSection(rest)) return malformed("a section runs past the end");
  }
  return viewMeshSections(decoded);
}

Result<MeshView> decodeOrView(const Container& container, Room memory, Room scratch) {
  if (!isCompressed(container)) return viewMeshSections(container);
  const auto mesh = openCompressed(container);
  if (!mesh) return mesh.error();
  return decode(*mesh, container.target, memory, scratch);
}

Result<DecodingSizes> sizesFor(const Container& container) {
  if (!isCompressed(container)) return DecodingSizes();
  const auto mesh = openCompressed(container);
  if (!mesh) return mesh.error();
  return mesh->sizes();
}

}  // namespace

Result<DecodingSizes> decodingSizesOf(Bytes file, Target target) {
  const auto container = openContainer(file, Kind::Mesh, target);
  if (!container) return container.error();
  return sizesFor(*container);
}

Result<MeshView> decodeMesh(Bytes file, Target target, Room memory, Room scratch) {
  const auto container = openContainer(file, Kind::Mesh, target);
  if (!container) return container.error();
  return decodeOrView(*container, memory, scratch);
}

Result<Loaded<MeshView>> loadMesh(Result<File> file, Target target) {
  if (!file) return file.error();
  const auto container = openContainer(file->bytes(), Kind::Mesh, target);
  if (!container) return container.error();
  const auto sizes = sizesFor(*container);
  if (!sizes) return sizes.error();
  auto memory = File::blank(sizes->memory);
  auto scratch = File::blank(sizes->scratch);
  if (!memory || !scratch) return memory ? scratch.error() : memory.error();
  const auto view = decodeOrView(*container, memory->room(), scratch->room());
  if (!view) return view.error();
  return Loaded<MeshView>{*view, std::move(sizes->memory == 0 ? *file : *memory)};
}

}  // namespace kiln
