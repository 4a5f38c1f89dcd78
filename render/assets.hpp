#pragma once

#include <map>
#include <stdexcept>
#include <string>

#include "kiln/mounts.hpp"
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
  // Sets its blocks and textures for the draws that follow, and returns its effect.
  const Effect& useMaterial(std::string_view path);

  template <typename View, typename... Parameters, typename... Arguments>
  Loaded<View> load(std::string_view path, Result<View> (*view)(Bytes, Parameters...),
                    const Arguments&... arguments) const {
    return checked(path, kiln::load(mounts_.read(path), view, arguments...));
  }

 private:
  template <typename... Arguments>
  auto loadNative(std::string_view path, const Arguments&... arguments) const {
    return checked(path, kiln::load(mounts_.readNative(path), arguments...));
  }

  template <typename Asset>
  using ByPath = std::map<std::string, Asset, std::less<>>;

  [[noreturn]] void fail(std::string_view path, const Error& error) const;

  template <typename Value>
  Value checked(std::string_view path, Result<Value> result) const {
    if (!result) fail(path, result.error());
    return std::move(*result);
  }

  Renderer& renderer_;
  std::string installFolder_;
  Mounts mounts_;
  ByPath<std::unique_ptr<Mesh>> meshes_;
  ByPath<std::unique_ptr<Effect>> effects_;
  ByPath<std::unique_ptr<Texture>> textures_;
  ByPath<Loaded<MaterialView>> materials_;
};

}  // namespace kiln::render
