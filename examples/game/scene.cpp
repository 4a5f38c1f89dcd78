#include "examples/game/scene.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace sample {
namespace {

// These match Content/Shaders/blocks.inc.
struct FrameBlock {
  static constexpr std::uint32_t binding = 0;
  glm::mat4 worldToClip;
  glm::vec4 cameraPosition;
  glm::vec4 towardsSun;
};

struct DrawBlock {
  static constexpr std::uint32_t binding = 1;
  glm::mat4 localToWorld;
};

template <typename Block>
void setBlock(kiln::render::Renderer& renderer, const Block& block) {
  renderer.setBlock(Block::binding, std::as_bytes(std::span(&block, 1)));
}

FrameBlock frameOf(const World& world, kiln::render::Size size) {
  const float aspect = static_cast<float>(size.width) / static_cast<float>(size.height);
  const glm::mat4 projection = glm::perspectiveRH_ZO(glm::radians(38.0F), aspect, 0.1F, 100.0F);
  const glm::mat4 view =
      glm::lookAtRH(world.camera, world.camera + glm::vec3(0, -0.27F, -1), glm::vec3(0, 1, 0));
  return {projection * view, glm::vec4(world.camera, 1),
          glm::vec4(glm::normalize(glm::vec3(-0.55F, 0.8F, 0.35F)), 0)};
}

}  // namespace

Scene loadScene(kiln::render::Assets& assets) {
  const std::vector<std::string> object{"data/meshes/helix.kmesh", "data/meshes/knot.kmesh"};
  const std::vector<std::string> gem{"data/meshes/gem.kmesh"};
  const glm::vec3 objectAt(-1.5F, 0, 0.6F);
  const glm::vec3 gemAt(2, 1.15F, 0);
  Scene scene{{{"data/meshes/sky.kmesh"}, "data/effects/sky.keffect"},
              {{"data/meshes/plane.kmesh"}, "data/effects/plane.keffect", {}, 0, false, true},
              {object, "data/effects/shadow.keffect", objectAt, 0.8F, true, true},
              {gem, "data/effects/shadow.keffect", gemAt, -0.5F, false, true},
              {object, "data/effects/lit.keffect", objectAt, 0.8F, true},
              {gem, "data/effects/lit.keffect", gemAt, -0.5F},
              {{"data/meshes/vase.kmesh"}, "data/effects/glass.keffect", {2, 0, 0}}};
  for (const Prop& prop : scene) {
    for (const std::string& mesh : prop.meshes) assets.mesh(mesh);
    assets.effect(prop.effect);
  }
  return scene;
}

void drawScene(const Scene& scene, const World& world, kiln::render::Assets& assets,
               kiln::render::Renderer& renderer) {
  renderer.beginFrame();
  setBlock(renderer, frameOf(world, renderer.size()));
  for (const Prop& prop : scene) {
    if (prop.hidesWithPlane && !world.planeVisible) continue;
    const glm::vec3 position =
        prop.position + (prop.movesWithObject ? world.objectOffset : glm::vec3(0));
    setBlock(renderer, DrawBlock{glm::rotate(glm::translate(glm::mat4(1), position),
                                             prop.spin * world.clock, glm::vec3(0, 1, 0))});
    renderer.draw(assets.mesh(prop.meshes[world.meshChoice % prop.meshes.size()]),
                  assets.effect(prop.effect));
  }
}

}  // namespace sample
