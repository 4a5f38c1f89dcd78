#include "render/assets.hpp"

#include "kiln/compressed_mesh.hpp"

namespace kiln::render {
namespace {

template <typename Map, typename Load>
const auto& loadOnce(Map& assets, std::string_view path, Load load) {
  const auto found = assets.find(path);
  return (found != assets.end() ? found : assets.emplace(path, load()).first)->second;
}

}  // namespace

Assets::Assets(Renderer& renderer, std::string installFolder)
    : renderer_(renderer), installFolder_(std::move(installFolder)) {
  const auto error = mounts_.addPack((installFolder_ + "/data.kpack").c_str(), renderer.target());
  if (error && error->code != ErrorCode::NotFound) fail("data.kpack", *error);
  mounts_.addFolder(installFolder_);
}

void Assets::fail(std::string_view path, const Error& error) const {
  throw std::runtime_error((installFolder_ + '/').append(path) + ": " + describe(error));
}

const Mesh& Assets::mesh(std::string_view path) {
  return *loadOnce(meshes_, path, [&] {
    return renderer_.createMesh(
        checked(path, loadMesh(mounts_.readNative(path), renderer_.target())));
  });
}

const Effect& Assets::effect(std::string_view path) {
  return *loadOnce(effects_, path, [&] {
    const Target target = renderer_.target();
    const auto view = loadNative(path, viewEffect, target);
    const auto vertex = loadNative(view.vertexShader, viewShader, target);
    const auto fragment = loadNative(view.fragmentShader, viewShader, target);
    return renderer_.createEffect({view.state, vertex.view(), fragment.view()});
  });
}

const Texture& Assets::texture(std::string_view path) {
  return *loadOnce(textures_, path,
                   [&] { return renderer_.createTexture(loadNative(path, viewTexture)); });
}

const Effect& Assets::useMaterial(std::string_view path) {
  const MaterialView& material = loadOnce(
      materials_, path, [&] { return loadNative(path, viewMaterial, renderer_.target()); });
  for (std::size_t number = 0; number < material.blockCount; ++number)
    renderer_.setBlock(material.block(number).name, material.block(number).bytes);
  for (std::size_t number = 0; number < material.textureCount; ++number) {
    const auto [name, image, sampling] = material.texture(number);
    renderer_.setTexture(name, texture(image), sampling);
  }
  return effect(material.effect);
}

}  // namespace kiln::render
