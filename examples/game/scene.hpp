#pragma once

#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include "examples/game/world.hpp"
#include "render/assets.hpp"

namespace sample {

struct Prop {
  std::vector<std::string> meshes;  // Ctrl steps through them.
  std::string effect;               // Empty for the materials of the mesh.
  glm::vec3 position{0};
  float spin = 0;  // Radians per second, about y.
  bool movesWithObject = false;
  bool hidesWithPlane = false;
};

// In the order that they are drawn.
using Scene = std::vector<Prop>;

// Reads the file that Content/AssetBuildFunctions.lua packs.
Scene loadScene(const std::string& path, const kiln::render::Assets& assets);

// Loads all that the scene can show, so that no key press waits for a file, and draws no triangles
// of each, so that what does not fit together fails now.
void rehearse(const Scene& scene, kiln::render::Assets& assets, kiln::render::Renderer& renderer);

void drawScene(const Scene& scene, const World& world, kiln::render::Assets& assets,
               kiln::render::Renderer& renderer);

}  // namespace sample
