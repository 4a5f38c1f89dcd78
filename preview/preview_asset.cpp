#include "preview/preview_asset.hpp"

#include <algorithm>
#include <cmath>

#include "kiln/compressed_mesh.hpp"
#include "kiln/effect.hpp"
#include "kiln/shader.hpp"
#include "kiln/texture.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/builders/inspection.hpp"
#include "pipeline/builders/material/roles.hpp"

namespace kiln::preview {
namespace {

using namespace pipeline;

Bytes bytesOf(std::string_view text) { return std::as_bytes(std::span(text)); }

class LookLoader {
 public:
  LookLoader(const std::string& path, Target target, Disk& disk, std::vector<std::string>& referred)
      : path_(disk.realPath(path)), target_(target), disk_(disk), referred_(referred) {}

  Look lookOf(std::string_view materialFile) {
    Look look;
    const auto material = viewMaterial(bytesOf(materialFile), target_);
    if (!material) return look;
    look.hasMaterial = true;
    look.surface = material->surface();
    for (std::size_t number = 0; number < material->textureCount; ++number) {
      const auto [name, path, sampling] = material->texture(number);
      if (LookTexture* texture = placeFor(textureRoleOf(name), look))
        *texture = {std::string(read(path)), sampling, material->mapping(number)};
    }
    const Contents effectFile = read(material->effect);
    if (const auto effect = viewEffect(bytesOf(effectFile), target_)) {
      if (effect->state.twoSided) look.surface.isTwoSided = 1;
      if (effect->state.blend != Blend::Off) look.surface.alphaMode = AlphaMode::Blend;
      for (const std::string_view shader : {effect->vertexShader, effect->fragmentShader})
        findNumbers(read(shader), *material, look);
    }
    return look;
  }

  Contents read(std::string_view runTimePath) {
    for (const std::string& path : placesOfRunTimePath(path_, runTimePath)) {
      referred_.push_back(path);
      if (disk_.is(FileKind::File, path)) return disk_.read(path);
    }
    return {};
  }

 private:
  // A texture with no known role stands in for the colours, until one with that role comes.
  static LookTexture* placeFor(const TextureRole* role, Look& look) {
    if (role == nullptr) return look.colors.file.empty() ? &look.colors : nullptr;
    switch (role->image) {
      case ImageRole::BaseColor: return &look.colors;
      case ImageRole::Normal: return &look.normals;
      case ImageRole::Emissive: return &look.emissives;
      case ImageRole::Occlusion: return &look.occlusions;
      default: return nullptr;
    }
  }

  void findNumbers(std::string_view shaderFile, const MaterialView& material, Look& look) const {
    const auto shader = viewShader(bytesOf(shaderFile), target_);
    for (std::size_t number = 0; shader && number < material.blockCount; ++number) {
      const auto [name, bytes] = material.block(number);
      const auto block = shader->reflection.blocks.find(name);
      for (const BlockMember member : block ? block->members : Reflected<BlockMember>()) {
        const ParameterRole* role = parameterRoleOf(member.name);
        std::span<float> numbers;
        if (role != nullptr && role->name == "baseColor") numbers = look.color;
        if (role != nullptr && role->name == "emissive") numbers = look.emissive;
        if (role != nullptr && role->name == "normalScale") numbers = {&look.normalScale, 1};
        for (std::size_t at = 0; at < std::min<std::size_t>(numbers.size(), member.type.rows);
             ++at) {
          const std::size_t offset = member.offset + at * sizeof(float);
          if (offset + sizeof(float) <= bytes.size()) numbers[at] = recordAt<float>(bytes, offset);
        }
      }
    }
  }

  std::string path_;
  Target target_;
  Disk& disk_;
  std::vector<std::string>& referred_;
};

}  // namespace

std::optional<PreviewAsset> loadPreviewAsset(const std::string& path, Disk& disk,
                                             std::vector<std::string>& referred) {
  const Contents file = disk.read(path);
  if (file.starts_with(textOf(ddsMagic)))
    return PreviewAsset{PreviewAsset::Shape::Texture, std::string(file)};
  const auto container = openContainer(bytesOf(file));
  if (!container && container.error().code != ErrorCode::NotNative)
    fail({path}, describe(container.error()), "build it again");
  if (!container || (container->kind != Kind::Mesh && container->kind != Kind::Material))
    return std::nullopt;

  LookLoader loader(path, container->target, disk, referred);
  if (container->kind == Kind::Material)
    return PreviewAsset{
        PreviewAsset::Shape::Material, {}, container->target, {}, {loader.lookOf(file)}};
  PreviewAsset asset{PreviewAsset::Shape::Mesh, std::string(file), container->target};
  const auto mesh = loadMesh(File::borrow(bytesOf(file)), asset.target);
  for (std::size_t number = 0; mesh && number < mesh->submeshCount; ++number)
    asset.looks.push_back(loader.lookOf(loader.read(mesh->submesh(number).material)));
  return asset;
}

}  // namespace kiln::preview
