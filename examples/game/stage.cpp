#include "examples/game/stage.hpp"

#include <cstdio>
#include <utility>

#include "content.hpp"

namespace sample {

Stage::Stage(kiln::render::Renderer& renderer, const std::string& installFolder)
    : renderer_(renderer),
      hotReload_(installFolder, renderer.target()),
      assets_(renderer, installFolder),
      scene_(loadScene(assets::scenes::main_scene, assets_)) {
  rehearse(scene_, assets_, renderer_);
}

void Stage::reloadChanges() {
  const std::vector<std::string> paths = hotReload_.poll();
  if (paths.empty()) return;
  changed_.insert(paths.begin(), paths.end());
  std::vector<std::string> faults;
  try {
    kiln::render::Assets next = assets_.reloaded(changed_, faults);
    Scene scene = changed_.contains(assets::scenes::main_scene)
                      ? loadScene(assets::scenes::main_scene, next)
                      : scene_;
    rehearse(scene, next, renderer_);
    if (!hotReload_.confirm()) return;
    assets_ = std::move(next);
    scene_ = std::move(scene);
    for (const std::string& path : std::exchange(changed_, {}))
      std::printf("changed: %s\n", path.c_str());
  } catch (const std::runtime_error& error) {
    if (!hotReload_.confirm()) return;
    faults.emplace_back(error.what());
  }
  for (const std::string& fault : faults)
    std::fprintf(stderr, "kiln-sample: keeping the old assets: %s\n", fault.c_str());
  std::fflush(nullptr);
}

}  // namespace sample
