#include "pipeline/builders/mesh/shrink/compressor.hpp"

#include <meshoptimizer.h>

#include "pipeline/builders/mesh/shrink/attribute_filters.hpp"
#include "pipeline/builders/native_writer.hpp"
#include "pipeline/builders/zstd_frame.hpp"

namespace kiln::pipeline {
namespace {

using Pieces = std::vector<std::string>;

std::size_t sizeOf(const Pieces& pieces) {
  std::size_t size = 0;
  for (const std::string& piece : pieces) size += piece.size();
  return size;
}

// The smallest of the pieces that it is offered.
struct Contest {
  bool offer(Pieces pieces) {
    constexpr std::size_t little = 32 << 10;
    const std::size_t measured =
        zstdFrame(pieces, sizeOf(pieces) < little ? smallestZstd : quickZstd).size();
    if (measured >= size) return false;
    size = measured;
    best = std::move(pieces);
    return true;
  }

  Pieces best;
  std::size_t size = SIZE_MAX;
};

unsigned char* charsOf(std::string& bytes) {
  return reinterpret_cast<unsigned char*>(bytes.data());
}

// Leaves `indices` as the decoder will get them.
Contest codeIndices(std::vector<std::uint32_t>& indices, bool mayRotate, Compression& compression) {
  Contest contest;
  std::string bytes(meshopt_encodeIndexSequenceBound(indices.size(), compression.vertexCount),
                    '\0');
  meshopt_encodeIndexVersion(1);
  bytes.resize(
      meshopt_encodeIndexSequence(charsOf(bytes), bytes.size(), indices.data(), indices.size()));
  contest.offer({bytes});
  compression.indexCodec = IndexCodec::Sequence;
  if (!mayRotate) return contest;

  bytes.resize(meshopt_encodeIndexBufferBound(indices.size(), compression.vertexCount));
  bytes.resize(
      meshopt_encodeIndexBuffer(charsOf(bytes), bytes.size(), indices.data(), indices.size()));
  const std::size_t codesEnd =
      1 + indices.size() / 3;  // A byte for each triangle, and then the rest.
  if (contest.offer({bytes.substr(0, codesEnd), bytes.substr(codesEnd)})) {
    compression.indexCodec = IndexCodec::Triangles;
    meshopt_decodeIndexBuffer(indices.data(), indices.size(), sizeof(indices[0]), charsOf(bytes),
                              bytes.size());
  }
  return contest;
}

template <typename Code>
Pieces planesOf(const Attribute& attribute, Prediction prediction, const MeshView& codes) {
  const std::size_t count = infoOf(attribute.format).count;
  Pieces planes(count * sizeof(Code), std::string(codes.vertexCount, '\0'));
  const auto codeOf = [&](std::size_t vertex, std::size_t number) {
    return recordAt<Code>(codes.vertices,
                          vertex * codes.vertexSize + attribute.offset + number * sizeof(Code));
  };
  const auto store = [&](std::size_t vertex, std::size_t number, std::uint32_t predicted) {
    const Code stored = toZigzag(static_cast<Code>(codeOf(vertex, number) - predicted));
    for (std::size_t byte = 0; byte < sizeof(Code); ++byte)
      planes[number * sizeof(Code) + byte][vertex] = static_cast<char>(stored >> 8 * byte);
  };
  for (std::size_t number = 0; number < count; ++number) store(0, number, 0);
  forEachPrediction(
      prediction, codes, [&](std::size_t vertex, std::size_t a, std::size_t b, std::size_t c) {
        for (std::size_t number = 0; number < count; ++number)
          store(vertex, number, codeOf(a, number) + codeOf(b, number) - codeOf(c, number));
      });
  return planes;
}

Contest codeAttribute(AttributeCoding& coding, const MeshView& codes) {
  const Attribute attribute = coding.attribute;
  Contest contest;
  std::string whole;
  for (std::size_t at = attribute.offset; at < codes.vertices.size(); at += codes.vertexSize)
    whole += asText(codes.vertices.subspan(at, kiln::sizeOf(attribute.format)));
  contest.offer({std::move(whole)});
  for (const Prediction prediction :
       {Prediction::Previous, Prediction::Neighbour, Prediction::Parallelogram}) {
    withCodeType(attribute.format, [&]<typename Code>(Code) {
      if (contest.offer(planesOf<Code>(attribute, prediction, codes)))
        coding.prediction = prediction;
    });
  }
  return contest;
}

Contest codeVertices(const MeshView& mesh, std::span<const std::uint32_t> indices,
                     CodedMesh& coded) {
  std::string vertices(asText(mesh.vertices));
  for (const Attribute& attribute : mesh.layout.attributes())
    coded.codings.push_back(encodeWithFilter(attribute, mesh.vertexSize, vertices));
  const MeshView codes{0,
                       sizeof(indices[0]),
                       std::as_bytes(indices),
                       mesh.vertexCount,
                       mesh.vertexSize,
                       std::as_bytes(std::span(vertices))};

  Contest contest{{}, 0};
  for (AttributeCoding& coding : coded.codings) {
    Contest own = codeAttribute(coding, codes);
    contest.size += own.size;
    std::ranges::move(own.best, std::back_inserter(contest.best));
  }
  meshopt_encodeVertexVersion(0);  // From 1.0 the default is a version that older decoders refuse.
  std::string bytes(meshopt_encodeVertexBufferBound(mesh.vertexCount, mesh.vertexSize), '\0');
  bytes.resize(meshopt_encodeVertexBuffer(charsOf(bytes), bytes.size(), vertices.data(),
                                          mesh.vertexCount, mesh.vertexSize));
  if (contest.offer({std::move(bytes)})) coded.compression.vertexCodec = VertexCodec::Meshoptimizer;
  return contest;
}

std::string otherSectionsOf(Bytes sections) {
  std::string others;
  while (!sections.empty()) {
    const Bytes before = sections;
    const Tag tag = takeSection(sections).value_or(Section()).tag;
    if (tag != indicesTag && tag != verticesTag)
      others += asText(before.first(before.size() - sections.size()));
  }
  return others;
}

}  // namespace

CodedMesh codeMesh(const MeshView& mesh, bool mayRotate) {
  std::vector<std::uint32_t> indices(mesh.indices.size() / mesh.indexSize);
  for (std::size_t at = 0; at < indices.size(); ++at) indices[at] = mesh.index(at);

  CodedMesh coded{{static_cast<std::uint32_t>(indices.size()), mesh.vertexCount,
                   static_cast<std::uint8_t>(mesh.indexSize),
                   static_cast<std::uint8_t>(mesh.vertexSize)}};
  const auto add = [&](Contest contest) {
    coded.estimatedSize += contest.size;
    const auto size = static_cast<std::uint32_t>(sizeOf(contest.best));
    std::ranges::move(contest.best, std::back_inserter(coded.pieces));
    return size;
  };
  coded.compression.sectionBytes = add({{otherSectionsOf(mesh.container.sections)}, 0});
  coded.compression.indexBytes = add(codeIndices(indices, mayRotate, coded.compression));
  coded.compression.vertexBytes = add(codeVertices(mesh, indices, coded));
  return coded;
}

std::string encodeCompressedMesh(const CodedMesh& mesh, Target target) {
  NativeWriter writer(Kind::Mesh, target);
  writer.addRecord(compressionTag, mesh.compression);
  writer.addRecords<AttributeCoding>(codingsTag, mesh.codings);
  writer.addRecords<char>(frameTag, zstdFrame(mesh.pieces, smallestZstd));
  return std::move(writer).finish();
}

}  // namespace kiln::pipeline
