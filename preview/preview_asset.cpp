#include "preview/preview_asset.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "kiln/clip.hpp"
#include "kiln/compressed_mesh.hpp"
#include "kiln/effect.hpp"
#include "kiln/internal/page_format.hpp"
#include "kiln/internal/sound_format.hpp"
#include "kiln/shader.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/builders/inspection.hpp"
#include "pipeline/builders/material/roles.hpp"

namespace kiln::preview {
namespace {

using namespace pipeline;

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
      for (const std::string_view shader : {effect->vertexShader, effect->fragmentShader}) {
        if (!shader.empty()) findNumbers(read(shader), *material, look);
      }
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

// Returns nothing if the file is no model. A material's look is loaded once, with its textures.
std::optional<PreviewAsset> modelAssetOf(std::string_view file, Target target, LookLoader& loader) {
  const auto model = viewModel(bytesOf(file), target);
  if (!model) return std::nullopt;
  PreviewAsset asset{PreviewAsset::Shape::Model, std::string(file), target};
  std::map<std::string, std::uint32_t> lookNumbers;
  for (std::size_t number = 0; number < model->meshCount; ++number) {
    PreviewMesh& added =
        asset.meshes.emplace_back(PreviewMesh{std::string(loader.read(model->meshPath(number)))});
    const auto mesh = loadMesh(File::borrow(bytesOf(added.bytes)), target);
    for (std::size_t submesh = 0; mesh && submesh < mesh->submeshCount; ++submesh) {
      const auto [known, isNew] =
          lookNumbers.try_emplace(std::string(mesh->submesh(submesh).material), asset.looks.size());
      if (isNew) asset.looks.push_back(loader.lookOf(loader.read(known->first)));
      added.looks.push_back(known->second);
    }
  }
  for (std::size_t number = 0; number < model->clipCount; ++number) {
    if (const Contents clip = loader.read(model->clip(number).path); !clip.empty())
      asset.clips.emplace_back(model->clip(number).name, std::string(clip));
  }
  return asset;
}

std::optional<PreviewAsset> clipAssetOf(std::string_view file, Target target, LookLoader& loader) {
  const ClipView clip = checked(viewClip(bytesOf(file), target));
  std::optional<PreviewAsset> asset = modelAssetOf(loader.read(clip.modelPath), target, loader);
  if (!asset) return std::nullopt;
  asset->firstClip = clip.name;
  asset->clips = {{asset->firstClip, std::string(file)}};
  return asset;
}

// Pages lie beside their file, wherever `kiln cook` has put that.
PreviewAsset pagedAssetOf(const std::string& path, std::string_view file,
                          const Container& container, Disk& disk,
                          std::vector<std::string>& referred) {
  PreviewAsset asset{
      container.kind == Kind::Font ? PreviewAsset::Shape::Font : PreviewAsset::Shape::Atlas,
      std::string(file), container.target};
  const Section pages = container.find(pagesTag);
  const Section names = container.find(namesTag);
  if (!arePagesValid(pages, names)) return asset;
  for (std::size_t number = 0; number < pages.count; ++number) {
    const std::string& page = referred.emplace_back(
        joinPath(folderOf(disk.realPath(path)), fileNameOf(pageAt(number, pages, names).path)));
    asset.pages.emplace_back(disk.is(FileKind::File, page) ? disk.read(page) : Contents());
  }
  return asset;
}

std::string firstFileAmong(std::span<const std::string> paths, Disk& disk) {
  const auto found = std::ranges::find_if(
      paths, [&](const std::string& it) { return disk.is(FileKind::File, it); });
  return found == paths.end() ? "" : *found;
}

}  // namespace

std::vector<TextureView> viewPages(const PreviewAsset& asset) {
  const Container container = checked(openContainer(bytesOf(asset.bytes)));
  std::vector<TextureView> views;
  for (const std::string& file : asset.pages) {
    const Page page = pageAt(views.size(), container.find(pagesTag), container.find(namesTag));
    const auto view = viewTexture(bytesOf(file));
    if (!view || view->width != page.width || view->height != page.height)
      fail({},
           fmt::format("the page '{}' is {}", fileNameOf(page.path),
                       file.empty() ? "not beside the file" : "damaged, or from another build"),
           "build it again");
    views.push_back(*view);
  }
  return views;
}

// Other programs show a clip from Blender under its name in the FBX file, "Armature|Walk".
std::string findClipFile(const ModelView& model, const std::string& modelPath,
                         const std::string& name, Disk& disk) {
  std::optional<ClipOfModel> own = model.findClip(name);
  if (!own) own = model.findClip(name.substr(name.rfind('|') + 1));
  std::vector<std::string> places =
      placesOfRunTimePath(disk.realPath(modelPath), own ? own->path : name);
  if (!own) places.insert(places.begin(), name);
  std::string path = firstFileAmong(places, disk);
  if (path.empty() && own)
    fail({modelPath}, fmt::format("cannot find its clip '{}'", own->path),
         "give the model at its place below data, after kiln build");
  if (path.empty()) {
    std::vector<std::string_view> names;
    for (std::size_t number = 0; number < model.clipCount; ++number)
      names.push_back(model.clip(number).name);
    fail({}, fmt::format("the model has no clip '{}'", name),
         names.empty()
             ? "it has none of its own; for one from the list clips, give the path of its .kclip"
             : suggestName(name, names));
  }
  const Contents file = disk.read(path);
  const auto clip = viewClip(bytesOf(file), model.container.target);
  if (!clip) fail({path}, describe(clip.error()), "build it again");
  if (!clip->fits(model))
    fail({path}, fmt::format("the clip was not built for the nodes of '{}'", modelPath),
         own ? "build both again"
             : "name the model's source in the clip's setting model, and build again");
  return path;
}

std::optional<PreviewAsset> loadPreviewAsset(const std::string& path, Disk& disk,
                                             std::vector<std::string>& referred) {
  const Contents file = disk.read(path);
  if (isTextureFile(file)) return PreviewAsset{PreviewAsset::Shape::Texture, std::string(file)};
  if (isSealedSound(bytesOf(file)))
    return PreviewAsset{PreviewAsset::Shape::Sound, std::string(file)};
  const auto container = openContainer(bytesOf(file));
  if (!container && container.error().code != ErrorCode::NotNative)
    fail({path}, describe(container.error()), "build it again");
  if (!container) return std::nullopt;

  if (container->kind == Kind::Font || container->kind == Kind::Atlas)
    return pagedAssetOf(path, file, *container, disk, referred);
  LookLoader loader(path, container->target, disk, referred);
  if (container->kind == Kind::Model) return modelAssetOf(file, container->target, loader);
  if (container->kind == Kind::Clip) return clipAssetOf(file, container->target, loader);
  if (container->kind == Kind::Material)
    return PreviewAsset{
        PreviewAsset::Shape::Material, {}, container->target, {}, {loader.lookOf(file)}};
  if (container->kind != Kind::Mesh) return std::nullopt;
  PreviewAsset asset{PreviewAsset::Shape::Mesh, std::string(file), container->target};
  const auto mesh = loadMesh(File::borrow(bytesOf(file)), asset.target);
  for (std::size_t number = 0; mesh && number < mesh->submeshCount; ++number)
    asset.looks.push_back(loader.lookOf(loader.read(mesh->submesh(number).material)));
  return asset;
}

}  // namespace kiln::preview
