// A game's use of the runtime of release 1. Its argument is a folder that commands.sh has filled,
// and it expects the values that are written in sources/.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "kiln/compressed_mesh.hpp"
#include "kiln/effect.hpp"
#include "kiln/hot_reload.hpp"
#include "kiln/material.hpp"
#include "kiln/mounts.hpp"
#include "kiln/shader.hpp"
#include "kiln/texture.hpp"

namespace {

using kiln::Semantic;
using kiln::Target;
using Numbers = std::array<float, 4>;

void require(bool holds, const std::string& what) {
  if (holds) return;
  std::fprintf(stderr, "wrong: %s\n", what.c_str());
  std::exit(1);
}
#define REQUIRE(condition) require(static_cast<bool>(condition), #condition)

template <typename T>
T must(kiln::Result<T> result) {
  require(static_cast<bool>(result), result ? "" : kiln::describe(result.error()));
  return std::move(*result);
}

Numbers corner(const kiln::MeshView& mesh, std::size_t position, Semantic semantic) {
  const kiln::Attribute* attribute = mesh.layout.find(semantic);
  REQUIRE(attribute != nullptr &&
          attribute->offset + kiln::sizeOf(attribute->format) <= mesh.vertexSize);
  return mesh.value(mesh.index(position), *attribute);
}

// Whatever their order, and whichever corner comes first.
std::vector<std::string> trianglesOf(const kiln::MeshView& mesh) {
  std::vector<std::string> triangles;
  for (std::size_t first = 0; first < mesh.indexCount; first += 3) {
    std::array<std::string, 3> turns;
    for (std::size_t at = 0; at < 9; ++at) {
      const std::size_t vertex = mesh.index(first + (at / 3 + at) % 3);
      turns[at / 3] +=
          kiln::asText(mesh.vertices.subspan(vertex * mesh.vertexSize, mesh.vertexSize));
    }
    triangles.push_back(std::ranges::min(turns));
  }
  std::ranges::sort(triangles);
  return triangles;
}

void checkLimb(const kiln::Mounts& mounts, Target target) {
  const auto mesh = must(kiln::load(mounts.readNative("data/limb.kmesh"), kiln::viewMesh, target));
  const std::size_t top = kiln::hasClockwiseFrontFaces(target) ? 1 : 2;
  REQUIRE(mesh.indexCount == 6 && mesh.indexSize == 2 && mesh.vertexCount == 4);
  REQUIRE(mesh.layout.attributes().size() == 7 && mesh.bounds && mesh.bounds->max[1] == 2);
  REQUIRE(corner(mesh, top, Semantic::Position) == Numbers({0, 2, 0}));
  REQUIRE(corner(mesh, top, Semantic::Color) == Numbers({0, 0, 1, 1}));
  REQUIRE(corner(mesh, top, Semantic::Normal) == Numbers({0, 0, 1}));
  REQUIRE(corner(mesh, top, Semantic::Uv) == Numbers({0, 1}));
  REQUIRE(corner(mesh, top, Semantic::Tangent) == Numbers({1, 0, 0, 1}));
  REQUIRE(corner(mesh, top, Semantic::Joints) == Numbers({1, 0}));
  REQUIRE(corner(mesh, top, Semantic::Weights) == Numbers({0.75, 0.25}));
  REQUIRE(mesh.submeshCount == 2 && mesh.submesh(0).material == "data/wall.kmat");
  REQUIRE(mesh.submesh(1).name == "shin" && mesh.range(0, 1).first == 3 &&
          mesh.range(0, 1).count == 3);
  REQUIRE(mesh.jointCount == 2 && mesh.joint(0).parent == kiln::noParent &&
          mesh.joint(1).name == "knee");
  REQUIRE(mesh.joint(1).inverseBind[13] == -2 && mesh.joint(1).rest[13] == 2);
}

void checkSmallMeshes(const kiln::Mounts& mounts) {
  const auto load = [&](const std::string& name) {
    return must(kiln::loadMesh(mounts.readNative("data/" + name + ".kmesh"), Target::OpenGl));
  };
  REQUIRE(trianglesOf(load("limb_compressed")) == trianglesOf(load("limb")));
  REQUIRE(trianglesOf(load("hill_compressed")) == trianglesOf(load("hill")));
  REQUIRE(trianglesOf(load("rough_compressed")) == trianglesOf(load("rough")));
  REQUIRE(trianglesOf(load("hill_both")) == trianglesOf(load("hill_quantized")));

  REQUIRE(load("square").indexCount == 6 && load("square").submesh(0).name == "paint");
  REQUIRE(corner(load("moved"), 0, Semantic::Position)[2] == 10);

  const auto limb = load("limb_quantized");
  REQUIRE(limb.quantization && limb.quantization->positionBits == 14);
  float top = 0;
  for (std::size_t at = 0; at < limb.vertices.size(); at += limb.vertexSize) {
    const auto stored = kiln::readAttribute(kiln::AttributeFormat::Unorm16x4, &limb.vertices[at]);
    top = std::max(top, limb.quantization->restore({stored[0], stored[1], stored[2]})[1]);
  }
  REQUIRE(std::abs(top - 2) < 0.001F);
  REQUIRE(corner(limb, 0, Semantic::Normal)[2] == 1);

  const kiln::File file = must(mounts.read("data/hill_compressed.kmesh"));
  REQUIRE(kiln::viewMesh(file.bytes(), Target::OpenGl).error().code == kiln::ErrorCode::Compressed);
  const kiln::DecodingSizes sizes = must(kiln::decodingSizesOf(file.bytes(), Target::OpenGl));
  std::vector<std::byte> memory(sizes.memory);
  std::vector<std::byte> scratch(sizes.scratch);
  const kiln::MeshView hill = must(kiln::decodeMesh(file.bytes(), Target::OpenGl, memory, scratch));
  REQUIRE(hill.indexCount == 6 * 12 * 12 && hill.levelCount == 2 && hill.levelError(1) > 0);
  REQUIRE(hill.range(1, 0).count < hill.indexCount);
}

void checkEffect(const kiln::Mounts& mounts, Target target, kiln::Language language) {
  const auto effect =
      must(kiln::load(mounts.readNative("data/wall@dim.keffect"), kiln::viewEffect, target));
  REQUIRE(effect.state == kiln::RenderState({kiln::Blend::Additive, true, false, true, false,
                                             kiln::Compare::Greater}));

  const auto vertex =
      must(kiln::load(mounts.readNative(effect.vertexShader), kiln::viewShader, target));
  const auto uv = vertex.reflection.inputs.find("inUv");
  REQUIRE(vertex.stage == kiln::Stage::Vertex && vertex.language == language &&
          !vertex.code.empty());
  REQUIRE(uv && uv->attribute == Semantic::Uv && uv->location == 3 && uv->type.rows == 2);

  const auto fragment =
      must(kiln::load(mounts.readNative(effect.fragmentShader), kiln::viewShader, target));
  const kiln::ShaderReflection& reflection = fragment.reflection;
  REQUIRE(reflection.blocks.size() == 1 && reflection.outputs.size() == 1 &&
          reflection.textures.size() == 1);
  const kiln::ShaderResource block = reflection.blocks[0];
  const auto gain = block.members.find("gain");
  REQUIRE(block.kind == kiln::ResourceKind::Block && block.name == "Material" && block.size == 16);
  REQUIRE(gain && gain->offset == 12 && gain->type.scalar == kiln::Scalar::Float);
  REQUIRE(reflection.textures[0].texture.dimension == kiln::Dimension::Plane);
}

void checkMaterial(const kiln::Mounts& mounts) {
  const auto material =
      must(kiln::load(mounts.readNative("data/wall.kmat"), kiln::viewMaterial, Target::OpenGl));
  REQUIRE(material.effect == "data/wall.keffect" && material.blockCount == 1 &&
          material.textureCount == 1);
  REQUIRE(material.block(0).name == "Material");
  REQUIRE(kiln::recordAt<Numbers>(material.block(0).bytes) == Numbers({1, 0.5, 0.25, 2}));
  const kiln::MaterialTexture texture = material.texture(0);
  REQUIRE(texture.name == "albedo" && texture.path == "data/red.dds");
  REQUIRE(texture.sampling ==
          kiln::Sampling({kiln::Wrap::Clamp, kiln::Wrap::Clamp, kiln::Filter::Nearest}));
}

void checkTextures(const kiln::Mounts& mounts) {
  using enum kiln::TextureFormat;
  const auto load = [&](const std::string& name) {
    return must(kiln::load(mounts.readNative("data/" + name + ".dds"), kiln::viewTexture));
  };
  REQUIRE(load("red").format == Bc1Srgb && load("bc3").format == Bc3Srgb);
  REQUIRE(load("bc4").format == Bc4 &&
          load("bc5").level(0).rowSize == 2 * kiln::infoOf(Bc5).blockSize);
  REQUIRE(kiln::recordAt<std::uint64_t>(load("rgba16f").level(0).data) == 0x3C00'0000'0000'3C00);
  const auto texture = load("rgba8");
  REQUIRE(texture.width == 8 && texture.height == 4 && texture.levelCount == 4);
  REQUIRE(kiln::recordAt<std::uint32_t>(texture.level(3).data) == 0xFF0000FF);
}

void checkClassic(const std::string& folder, const kiln::Mounts& mounts) {
  const std::array attributes{Semantic::Position, Semantic::Color};
  const auto mesh =
      must(kiln::load(mounts.read("data/limb.classic"), kiln::viewClassicMesh, attributes));
  REQUIRE(mesh.vertexSize == 16 && corner(mesh, 2, Semantic::Color) == Numbers({0, 0, 1, 1}));
  const auto turned = must(kiln::load((folder + "/limb.classic").c_str(), kiln::viewClassicMesh,
                                      std::array{Semantic::Position}));
  REQUIRE(corner(turned, 1, Semantic::Position) == Numbers({0, 2, 0}));

  const auto effect = must(kiln::load(mounts.read("data/plain.effect"), kiln::viewClassicEffect));
  REQUIRE(effect.state.blend == kiln::Blend::Alpha && effect.state.depthTest);
  const auto shader = must(kiln::load(mounts.read(effect.vertexShader), kiln::viewClassicShader,
                                      kiln::Stage::Vertex, kiln::Language::Glsl));
  REQUIRE(kiln::asText(shader.code).starts_with("#version 420"));
}

void checkPack(const std::string& path) {
  const auto pack = must(kiln::load(kiln::File::map(path.c_str()), kiln::viewPack, Target::OpenGl));
  const auto entry = pack.find("data/hello.txt.loud");
  REQUIRE(entry && entry->isCompressed() && pack.entryCount > 1 &&
          pack.entry(0).path == "data/bc3.dds");
  std::vector<std::byte> memory(entry->size);
  REQUIRE(kiln::asText(must(kiln::unpack(*entry, memory))) == "HELLO\n" + std::string(99, '!'));
}

void checkNotice(const std::string& folder) {
  const std::string path = folder + '/' + kiln::noticePathOf(Target::Vulkan);
  const auto notice = must(kiln::load(path.c_str(), kiln::viewNotice, Target::Vulkan));
  REQUIRE(notice.recordCount > 0 && notice.path(0).starts_with("data/wall") &&
          notice.record(0).isHeld == 0);
  kiln::HotReload reload(folder + "/vulkan", Target::Vulkan);
  REQUIRE(reload.poll().empty() && reload.confirm());
}

kiln::Mounts inFolder(const std::string& folder, Target target) {
  kiln::Mounts mounts;
  mounts.addFolder(folder + '/' + kiln::nameOf(target));
  return mounts;
}

kiln::Mounts inPack(const std::string& path, Target target) {
  kiln::Mounts mounts;
  REQUIRE(!mounts.addPack(path.c_str(), target));
  return mounts;
}

}  // namespace

int main(int count, char** arguments) {
  REQUIRE(count == 2);
  const std::string folder = arguments[1];
  for (const kiln::Mounts& mounts :
       {inFolder(folder, Target::OpenGl), inPack(folder + "/compressed.kpack", Target::OpenGl)}) {
    checkLimb(mounts, Target::OpenGl);
    checkSmallMeshes(mounts);
    checkEffect(mounts, Target::OpenGl, kiln::Language::Glsl);
    checkMaterial(mounts);
    checkTextures(mounts);
    checkClassic(folder, mounts);
  }
  const kiln::Mounts direct3d = inPack(folder + "/d3d11/data.kpack", Target::D3d11);
  checkLimb(direct3d, Target::D3d11);
  checkEffect(direct3d, Target::D3d11, kiln::Language::Dxbc);
  checkEffect(inFolder(folder, Target::Gles), Target::Gles, kiln::Language::Glsl);
  checkEffect(inFolder(folder, Target::Vulkan), Target::Vulkan, kiln::Language::Spirv);
  checkPack(folder + "/compressed.kpack");
  checkNotice(folder);
  std::puts("all as released");
}
