#pragma once

#include "examples/game/scene.hpp"
#include "kiln/hot_reload.hpp"

namespace sample {

// The scene and its assets, as the last whole build left them.
class Stage {
 public:
  Stage(kiln::render::Renderer& renderer, const std::string& installFolder);

  // Call it once a frame. What does not load is reported, and the old asset stays.
  void reloadChanges();
  void draw(const World& world) { drawScene(scene_, world, assets_, renderer_); }

 private:
  kiln::render::Renderer& renderer_;
  kiln::HotReload hotReload_;  // Before the assets, so that it misses no build.
  kiln::render::Assets assets_;
  Scene scene_;
  std::set<std::string, std::less<>> changed_;  // They stay here until they fit the rest.
};

}  // namespace sample
