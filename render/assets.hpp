#pragma once

#include <map>
#include <set>
#include <stdexcept>
#include <string>

#include "kiln/atlas.hpp"
#include "kiln/clip.hpp"
#include "kiln/font.hpp"
#include "kiln/mounts.hpp"
#include "kiln/sound.hpp"
#include "render/renderer.hpp"

namespace kiln::render {

// Loads native files by their run-time paths, each once, and keeps them on the GPU. What does not
// load is a std::runtime_error that names the file.
class Assets {
 public:
  // They come from the folder's data.kpack if it has one, and loose files override that.
  Assets(Renderer& renderer, std::string installFolder);

  const Mesh& mesh(std::string_view path);
  const Effect& effect(std::string_view path);
  const Texture& texture(std::string_view path);
  const MaterialView& material(std::string_view path);
  const ModelView& model(std::string_view path);
  const ClipView& clip(std::string_view path);
  // The pages of these two are textures.
  const FontView& font(std::string_view path);
  const AtlasView& atlas(std::string_view path);
  const SoundView& sound(std::string_view path);
  // Sets its blocks and textures for the draws that follow, and returns its effect.
  const Effect& useMaterial(std::string_view path);

  // A copy in which these files, and the effects that have them as shaders, are loaded again. One
  // that does not load stays as it was, and its fault is added to the list.
  Assets reloaded(const std::set<std::string, std::less<>>& paths,
                  std::vector<std::string>& faults) const;

  template <typename View, typename... Parameters, typename... Arguments>
  Loaded<View> load(std::string_view path, Result<View> (*view)(Bytes, Parameters...),
                    const Arguments&... arguments) const {
    return checked(path, kiln::load(mounts_->read(path), view, arguments...));
  }

 private:
  template <typename... Arguments>
  auto loadNative(std::string_view path, const Arguments&... arguments) const {
    return checked(path, kiln::load(mounts_->readNative(path), arguments...));
  }

  template <typename Asset>
  using ByPath = std::map<std::string, std::shared_ptr<Asset>, std::less<>>;

  template <typename View, typename... Arguments>
  const View& viewOnce(ByPath<Loaded<View>>& views, std::string_view path,
                       const Arguments&... arguments);

  [[noreturn]] void fail(std::string_view path, const Error& error) const;

  template <typename Value>
  Value checked(std::string_view path, Result<Value> result) const {
    if (!result) fail(path, result.error());
    return std::move(*result);
  }

  Renderer* renderer_;
  std::string installFolder_;
  std::shared_ptr<Mounts> mounts_ = std::make_shared<Mounts>();
  ByPath<Mesh> meshes_;
  ByPath<Effect> effects_;
  ByPath<Texture> textures_;
  ByPath<Loaded<MaterialView>> materials_;
  ByPath<Loaded<ModelView>> models_;
  ByPath<Loaded<ClipView>> clips_;
  ByPath<Loaded<FontView>> fonts_;
  ByPath<Loaded<AtlasView>> atlases_;
  ByPath<Loaded<SoundView>> sounds_;
  std::set<std::pair<std::string, std::string>> effectsByShader_;
};

}  // namespace kiln::render
