// The runtime's loaders of meshes, models, clips, effects, shaders, materials and packs.

#include <zstd.h>

#include "kiln/clip.hpp"
#include "kiln/compressed_mesh.hpp"
#include "kiln/effect.hpp"
#include "kiln/hot_reload.hpp"
#include "kiln/internal/mesh_coding.hpp"
#include "kiln/material.hpp"
#include "kiln/morph.hpp"
#include "kiln/pack.hpp"
#include "kiln/shader.hpp"
#include "kiln/texture.hpp"
#include "pipeline/builders/native_writer.hpp"
#include "tests/fuzz/loaders.hpp"
#include "tests/support/cook.hpp"
#include "tests/support/kept_files.hpp"
#include "tests/support/native_files.hpp"

namespace kiln::pipeline {
namespace {

// A larger one only takes longer.
constexpr std::size_t mostDecodedBytes = 1 << 22;

void useEffect(const EffectView& effect) {
  useText(effect.vertexShader);
  useText(effect.fragmentShader);
  requireOfReader(
      effect.state.blend <= Blend::Custom && effect.state.depthCompare <= Compare::Never,
      "an unknown state");
}

void useResource(const ShaderResource& resource) {
  useText(resource.name);
  useText(resource.codeName);
  for (const BlockMember member : resource.members) {
    useText(member.name);
    if (resource.kind > ResourceKind::PushConstants || member.type.scalar != Scalar::Float ||
        member.type.isRowMajor != 0)
      continue;
    const std::uint64_t lastColumn = member.offset + (member.count - 1ULL) * member.arrayStride +
                                     (member.type.columns - 1ULL) * member.matrixStride;
    requireOfReader(lastColumn + 4 * member.type.rows <= resource.size,
                    "a member is outside its block");
  }
}

void useShader(const ShaderView& shader) {
  const ShaderReflection& lists = shader.reflection;
  useBytes(shader.code);
  for (const auto& list : {lists.inputs, lists.outputs}) {
    for (const ShaderVariable variable : list) {
      useText(variable.name);
      useText(variable.codeName);
      requireOfReader(variable.attribute <= allSemantics.back(), "an unknown attribute");
    }
  }
  for (const auto& list : {lists.blocks, lists.textures, lists.others}) {
    for (const ShaderResource resource : list) useResource(resource);
  }
}

void useMaterial(const MaterialView& material) {
  useText(material.effect);
  for (std::size_t number = 0; number < material.blockCount; ++number) {
    useText(material.block(number).name);
    useBytes(material.block(number).bytes);
  }
  for (std::size_t number = 0; number < material.textureCount; ++number) {
    const MaterialTexture texture = material.texture(number);
    useText(texture.name);
    useText(texture.path);
    requireOfReader(std::max(texture.sampling.wrapU, texture.sampling.wrapV) <= Wrap::Mirror &&
                        texture.sampling.filter <= Filter::Nearest,
                    "an unknown sampling");
  }
}

void useAttachments(const ModelView& model) {
  for (std::size_t number = 0; number < model.cameraCount; ++number)
    model.node(model.camera(number).node);
  for (std::size_t number = 0; number < model.lightCount; ++number)
    model.node(model.light(number).node);
  for (std::size_t number = 0; number < model.propertyCount; ++number) {
    const Property property = model.property(number);
    model.node(property.node);
    useText(property.name);
    useText(property.text);
    useBytes(property.numbers);
  }
  for (std::size_t number = 0; number < model.clipCount; ++number) {
    useText(model.clip(number).name);
    useText(model.clip(number).path);
  }
}

void useTexture(const TextureView& texture) {
  for (std::uint32_t number = 0; number < texture.levelCount; ++number)
    useBytes(texture.level(number).data);
}

void usePack(const PackView& pack) {
  for (std::size_t number = 0; number < pack.entryCount; ++number) {
    const PackEntry entry = pack.entry(number);
    if (const auto found = pack.find(entry.path))
      requireOfReader(found->path == entry.path, "it finds another entry");
    if (entry.size > mostDecodedBytes) continue;
    std::vector<std::byte> memory(entry.size);
    if (const auto contents = unpack(entry, memory)) useBytes(*contents);
  }
}

void useNotice(const NoticeView& notice) {
  for (std::size_t number = 0; number < notice.recordCount; ++number) useText(notice.path(number));
}

// Every loader gets every input.
bool runOtherLoaders(const std::string& input) {
  const auto file = exactCopy(resealed(input));
  const Target target = targetOf(file);
  isUsed(viewClassicShader(file, Stage::Vertex, Language::Glsl), useShader);
  return std::max(
      {isUsed(viewEffect(file, target), useEffect), isUsed(viewClassicEffect(file), useEffect),
       isUsed(viewShader(file, target), useShader), isUsed(viewMaterial(file, target), useMaterial),
       isUsed(viewTexture(file), useTexture), isUsed(viewAnyPack(file), usePack),
       isUsed(viewNotice(file, target), useNotice)});
}

bool runModelLoaders(const std::string& input) {
  const auto file = exactCopy(resealed(input));
  return std::max(isUsed(viewModel(file, targetOf(file)), useModel),
                  isUsed(viewClip(file, targetOf(file)), useClip));
}

// A changed frame hardly ever decodes, so an input has the frame's content in its place.
std::string withFrame(const std::string& file,
                      std::size_t (*convert)(std::string& room, Bytes from)) {
  const auto container = openContainer(bytesOf(file));
  if (!container || container->find(frameTag).data.empty()) return file;
  NativeWriter writer(container->kind, container->target);
  for (std::size_t at = 0; at < container->sections.size();) {
    const Section section = container->next(at);
    std::string room(section.tag == frameTag ? 1 << 16 : 0, '\0');
    if (section.tag == frameTag) {
      writer.addRecords(frameTag, bytesOf(room).first(convert(room, section.data)));
    } else {
      std::ranges::copy(asText(section.data),
                        writer.addSection(section.tag, section.count, section.recordSize));
    }
  }
  return std::move(writer).finish();
}

bool isDecoded(const std::string& input) {
  const auto file = exactCopy(input);
  const auto sizes = decodingSizesOf(file, targetOf(file));
  if (!sizes || sizes->memory + sizes->scratch > mostDecodedBytes) return false;
  std::vector<std::byte> memory(sizes->memory);
  std::vector<std::byte> scratch(sizes->scratch);
  return isUsed(decodeMesh(file, targetOf(file), memory, scratch), useMesh);
}

bool runMeshLoaders(const std::string& input) {
  const std::string file = resealed(input);
  const std::string framed = withFrame(file, [](std::string& room, Bytes content) {
    room.resize(ZSTD_compressBound(content.size()));
    return ZSTD_compress(room.data(), room.size(), content.data(), content.size(), 1);
  });
  const std::array attributes{Semantic::Position, Semantic::Color};
  return std::max({isDecoded(file), framed != file && isDecoded(framed),
                   isUsed(viewClassicMesh(exactCopy(input), attributes), useMesh)});
}

Files meshSeeds() {
  Files seeds;
  for (const auto& [name, file] : keptFiles("released/1/files/opengl/data")) {
    if (!name.ends_with(".kmesh") && !name.ends_with(".classic")) continue;
    seeds[name] = file;
    seeds[name + " opened"] = withFrame(file, [](std::string& room, Bytes frame) {
      return ZSTD_decompress(room.data(), room.size(), frame.data(), frame.size());
    });
  }
  return seeds;
}

Files otherSeeds() {
  Files seeds = keptFiles("released/1/files");
  std::erase_if(seeds, [](const auto& file) {
    return std::ranges::none_of(
        std::array{"effect", ".kshader", ".kmat", ".dds", ".kpack", ".notice"},
        [&](const char* end) { return file.first.ends_with(end); });
  });
  return seeds;
}

Files modelSeeds() {
  const Files sources = keptFiles("fuzz/seeds/collada");
  return {{"all.kmodel", cookFile("model", "all.dae", {}, sources).bytes},
          {"plain.kclip", cookFile("clip", "all.dae", {}, sources).bytes},
          {"full.kclip",
           cookFile("clip", "all.dae", {"loop=true", "root_motion=true", "events=step=0"}, sources)
               .bytes}};
}

}  // namespace

void useModel(const ModelView& model) {
  std::vector<LocalTransform> transforms(model.nodeCount);
  std::vector<float> weights(model.morphWeightCount);
  std::vector<float> mask(model.nodeCount);
  std::vector<Matrix> matrices(model.nodeCount);
  const Pose pose{transforms, weights};
  makeRestPose(model, pose);
  makeMask(model, 0, mask);
  blendPose(model, pose, pose, 0.5F, mask);
  addPose(model, pose, pose, 0.5F);
  makeNodeMatrices(model, pose, matrices);
  for (std::size_t number = 0; number < model.nodeCount; ++number) {
    const kiln::Node node = model.node(number);
    useText(node.name);
    if (node.mesh != noMesh) useText(model.meshPath(node.mesh));
    model.findMorphWeight(number, "none");
    std::vector<Matrix> skin(node.jointCount);
    makeSkinMatrices(model, number, matrices, skin);
  }
  useAttachments(model);
}

// It is played on a model that has just what the clip says it needs.
void useClip(const ClipView& clip) {
  useText(clip.name);
  useText(clip.modelPath);
  for (std::size_t number = 0; number < clip.eventCount; ++number) {
    useText(clip.event(number).name);
    clip.passes(clip.event(number), 0, 1);
  }
  if (std::max(clip.nodeCount, clip.morphWeightCount) > mostDecodedBytes / sizeof(LocalTransform))
    return;
  const ModelView model{.nodeCount = clip.nodeCount,
                        .morphWeightCount = clip.morphWeightCount,
                        .rigHash = clip.rigHash};
  std::vector<LocalTransform> transforms(model.nodeCount);
  std::vector<float> weights(model.morphWeightCount);
  for (const float time : {-1e30F, 0.0F, clip.duration / 3, std::nextafter(clip.duration, 0.0F),
                           clip.duration, 7.5F, 1e30F, NAN, INFINITY}) {
    requireOfReader(overlayClip(model, clip, time, {transforms, weights}),
                    "a clip does not fit its own counts");
    clip.rootMotion(0.25F, time);
  }
}

void useMesh(const MeshView& mesh) {
  std::vector<std::array<float, 3>> vectors(mesh.morphShapeCount > 0 ? mesh.vertexCount : 0);
  if (!vectors.empty()) morphVertices(mesh, std::array{0.5F, 2.0F}, vectors, vectors);
  for (std::size_t at = 0; at < mesh.indices.size() / mesh.indexSize; ++at)
    requireOfReader(mesh.index(at) < mesh.vertexCount, "an index is out of range");
  for (const Attribute& attribute : mesh.layout.attributes()) {
    requireOfReader(attribute.offset + sizeOf(attribute.format) <= mesh.vertexSize,
                    "an attribute is outside its vertex");
    for (std::size_t vertex = 0; vertex < mesh.vertexCount; ++vertex) {
      const float largest = std::ranges::max(mesh.value(vertex, attribute));
      if (attribute.semantic == Semantic::Joints && mesh.jointCount > 0)
        requireOfReader(largest < static_cast<float>(mesh.jointCount),
                        "a joint is not in the skeleton");
    }
  }
  for (std::size_t submesh = 0; submesh < mesh.submeshCount; ++submesh) {
    useText(mesh.submesh(submesh).name);
    useText(mesh.submesh(submesh).material);
    for (std::size_t level = 0; level < mesh.levelCount; ++level) {
      const IndexRange range = mesh.range(level, submesh);
      mesh.levelError(level);
      requireOfReader(
          (std::size_t{range.first} + range.count) * mesh.indexSize <= mesh.indices.size(),
          "a range is outside the indices");
    }
  }
  for (std::size_t number = 0; number < mesh.jointCount; ++number) {
    const Joint joint = mesh.joint(number);
    useText(joint.name);
    requireOfReader(joint.parent == noParent || joint.parent < number,
                    "a joint comes before its parent");
  }
}

const FuzzTarget meshLoadersTarget{"mesh_loaders", runMeshLoaders, meshSeeds};
const FuzzTarget modelLoadersTarget{"model_loaders", runModelLoaders, modelSeeds};
const FuzzTarget otherLoadersTarget{"other_loaders", runOtherLoaders, otherSeeds};

}  // namespace kiln::pipeline
