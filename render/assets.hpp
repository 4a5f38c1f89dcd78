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
    File file = read(path);
    return {checked(path, view(file.bytes(), arguments...)), std::move(file)};
  }

 private:
  File read(std::string_view path) const;

  template <typename Value>
  Value checked(std::string_view path, Result<Value> result) const {
    if (!result)
      throw std::runtime_error((installFolder_ + '/').append(path) + ": " +
                               describe(result.error()));
    return std::move(*result);
  }

  Renderer& renderer_;
  std::string installFolder_;
  std::map<std::string, std::unique_ptr<Mesh>> meshes_;
  std::map<std::string, std::unique_ptr<Effect>> effects_;
};

}  // namespace kiln::render
