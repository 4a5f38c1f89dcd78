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
    : renderer_(&renderer), installFolder_(std::move(installFolder)) {
  const auto error = mounts_->addPack((installFolder_ + "/data.kpack").c_str(), renderer.target());
  if (error && error->code != ErrorCode::NotFound) fail("data.kpack", *error);
  mounts_->addFolder(installFolder_);
}

void Assets::fail(std::string_view path, const Error& error) const {
  throw std::runtime_error((installFolder_ + '/').append(path) + ": " + describe(error));
}

const Mesh& Assets::mesh(std::string_view path) {
  return *loadOnce(meshes_, path, [&] {
    return renderer_->createMesh(
        checked(path, loadMesh(mounts_->readNative(path), renderer_->target())));
  });
}

const Effect& Assets::effect(std::string_view path) {
  return *loadOnce(effects_, path, [&] {
    const Target target = renderer_->target();
    const auto view = loadNative(path, viewEffect, target);
    const auto vertex = loadNative(view.vertexShader, viewShader, target);
    for (const std::string_view shader : {view.vertexShader, view.fragmentShader})
      effectsByShader_.emplace(shader, path);
    if (view.fragmentShader.empty()) return renderer_->createEffect({view.state, vertex.view()});
    return renderer_->createEffect(
        {view.state, vertex.view(), loadNative(view.fragmentShader, viewShader, target).view()});
  });
}

const Texture& Assets::texture(std::string_view path) {
  return *loadOnce(textures_, path,
                   [&] { return renderer_->createTexture(loadNative(path, viewTexture)); });
}

template <typename View, typename... Arguments>
const View& Assets::viewOnce(ByPath<Loaded<View>>& views, std::string_view path,
                             const Arguments&... arguments) {
  return *loadOnce(views, path,
                   [&] { return std::make_shared<Loaded<View>>(loadNative(path, arguments...)); });
}

const MaterialView& Assets::material(std::string_view path) {
  return viewOnce(materials_, path, viewMaterial, renderer_->target());
}

const ModelView& Assets::model(std::string_view path) {
  return viewOnce(models_, path, viewModel, renderer_->target());
}

const ClipView& Assets::clip(std::string_view path) {
  return viewOnce(clips_, path, viewClip, renderer_->target());
}

const FontView& Assets::font(std::string_view path) {
  return viewOnce(fonts_, path, viewFont, renderer_->target());
}

const AtlasView& Assets::atlas(std::string_view path) {
  return viewOnce(atlases_, path, viewAtlas, renderer_->target());
}

const SoundView& Assets::sound(std::string_view path) { return viewOnce(sounds_, path, viewSound); }

const Effect& Assets::useMaterial(std::string_view path) {
  const MaterialView& material = this->material(path);
  for (std::size_t number = 0; number < material.blockCount; ++number)
    renderer_->setBlock(material.block(number).name, material.block(number).bytes);
  for (std::size_t number = 0; number < material.textureCount; ++number) {
    const auto [name, image, sampling] = material.texture(number);
    renderer_->setTexture(name, texture(image), sampling);
  }
  return effect(material.effect);
}

Assets Assets::reloaded(const std::set<std::string, std::less<>>& paths,
                        std::vector<std::string>& faults) const {
  auto changed = paths;
  for (const auto& [shader, user] : effectsByShader_) {
    if (paths.contains(shader)) changed.insert(user);
  }
  Assets next = *this;
  const auto reload = [&](auto& assets, auto loadOne, const std::string& path) {
    auto old = assets.extract(path);
    try {
      if (old) (next.*loadOne)(path);
    } catch (const std::runtime_error& error) {
      faults.emplace_back(error.what());
      assets.insert(std::move(old));
    }
  };
  for (const std::string& path : changed) {
    reload(next.meshes_, &Assets::mesh, path);
    reload(next.effects_, &Assets::effect, path);
    reload(next.textures_, &Assets::texture, path);
    reload(next.materials_, &Assets::material, path);
    reload(next.models_, &Assets::model, path);
    reload(next.clips_, &Assets::clip, path);
    reload(next.fonts_, &Assets::font, path);
    reload(next.atlases_, &Assets::atlas, path);
    reload(next.sounds_, &Assets::sound, path);
  }
  return next;
}

}  // namespace kiln::render
