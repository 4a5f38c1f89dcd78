#include "render/assets.hpp"

#include "kiln/compressed_mesh.hpp"

namespace kiln::render {

File Assets::read(std::string_view path) const {
  return checked(path, File::read((installFolder_ + '/').append(path).c_str()));
}

const Mesh& Assets::mesh(const std::string& path) {
  std::unique_ptr<Mesh>& mesh = meshes_[path];
  if (!mesh) mesh = renderer_.createMesh(checked(path, takeMesh(read(path), renderer_.target())));
  return *mesh;
}

const Effect& Assets::effect(const std::string& path) {
  std::unique_ptr<Effect>& effect = effects_[path];
  if (!effect) {
    const Target target = renderer_.target();
    const auto view = load(path, viewEffect, target);
    const auto vertex = load(view.vertexShader, viewShader, target);
    const auto fragment = load(view.fragmentShader, viewShader, target);
    effect = renderer_.createEffect({view.state, vertex.view(), fragment.view()});
  }
  return *effect;
}

}  // namespace kiln::render
