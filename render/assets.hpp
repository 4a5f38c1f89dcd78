#pragma once

#include <map>
#include <stdexcept>
#include <string>

#include "kiln/file.hpp"
#include "render/renderer.hpp"

namespace kiln::render {

// Loads native files by their run-time paths, each once, and keeps them on the GPU.
class Assets {
 public:
  Assets(Renderer& renderer, std::string installFolder)
      : renderer_(renderer), installFolder_(std::move(installFolder)) {}

  const Mesh& mesh(const std::string& path);
  const Effect& effect(const std::string& path);

  // Throws a std::runtime_error that names the file.
  template <typename View, typename... Parameters, typename... Arguments>
  Loaded<View> load(std::string_view path, Result<View> (*view)(Bytes, Parameters...),
                    const Arguments&... arguments) const {
    const std::string file = (installFolder_ + '/').append(path);
    auto loaded = kiln::load(file.c_str(), view, arguments...);
    if (!loaded) throw std::runtime_error(file + ": " + describe(loaded.error()));
    return std::move(*loaded);
  }

 private:
  Renderer& renderer_;
  std::string installFolder_;
  std::map<std::string, std::unique_ptr<Mesh>> meshes_;
  std::map<std::string, std::unique_ptr<Effect>> effects_;
};

}  // namespace kiln::render
