#include "examples/walk/drawing.hpp"

#include <algorithm>

#include <glm/ext/matrix_clip_space.hpp>

#include "examples/walk/blocks.hpp"
#include "render/game.hpp"

namespace walk {
namespace {

using namespace kiln::render;

struct PosedModel {
  const kiln::ModelView& model;
  std::span<const kiln::Matrix> matrices;
  glm::mat4 toWorld;
};

// The build has checked that the shader's array is long enough for each skin.
void placeMesh(const PosedModel& posed, std::size_t number, const Mesh& mesh, Renderer& renderer) {
  const glm::mat4 fromStored = storedToLocal(mesh.quantization);
  std::vector<kiln::Matrix> skin(posed.model.node(number).jointCount);
  if (skin.empty()) {
    const auto own = std::bit_cast<glm::mat4>(posed.matrices[number]);
    return setBlock(renderer, blocks::Draw{arrayOf(posed.toWorld * own * fromStored)});
  }
  kiln::makeSkinMatrices(posed.model, number, posed.matrices, skin);
  blocks::Skin block{};
  for (std::size_t joint = 0; joint < std::min(skin.size(), block.joints.size()); ++joint)
    block.joints[joint] = arrayOf(std::bit_cast<glm::mat4>(skin[joint]) * fromStored);
  setBlock(renderer, block);
  setBlock(renderer, blocks::Draw{arrayOf(posed.toWorld)});
}

void drawModel(const PosedModel& posed, bool drawsBlended, Assets& assets, Renderer& renderer) {
  for (std::size_t number = 0; number < posed.model.nodeCount; ++number) {
    const kiln::Node node = posed.model.node(number);
    if (node.mesh == kiln::noMesh || node.isHidden) continue;
    const Mesh& mesh = assets.mesh(posed.model.meshPath(node.mesh));
    placeMesh(posed, number, mesh, renderer);
    for (std::size_t submesh = 0; submesh < mesh.materials.size(); ++submesh) {
      const std::string& material = mesh.materials[submesh];
      if ((assets.material(material).surface().alphaMode == kiln::AlphaMode::Blend) == drawsBlended)
        renderer.draw(mesh, assets.useMaterial(material), mesh.levels[0].submeshes[submesh]);
    }
  }
}

// The level's first directional light is its sun.
glm::vec3 towardsSunIn(const PosedModel& level) {
  for (std::size_t number = 0; number < level.model.lightCount; ++number) {
    const kiln::Light light = level.model.light(number);
    const glm::mat3 turning(std::bit_cast<glm::mat4>(level.matrices[light.node]));
    if (light.type == kiln::LightType::Directional)
      return -glm::normalize(turning * std::bit_cast<glm::vec3>(light.direction));
  }
  return glm::normalize(glm::vec3(1, 3, 2));
}

// It fills what nothing opaque has covered. The sky is so far away that only the view's turning
// counts.
void drawSky(const glm::mat4& view, const glm::mat4& projection, Assets& assets,
             Renderer& renderer) {
  setBlock(renderer, blocks::Sky{arrayOf(glm::inverse(projection * glm::mat4(glm::mat3(view))))});
  const Mesh& screen = assets.mesh(::assets::meshes::screen_kmesh);
  renderer.draw(screen, assets.useMaterial(::assets::materials::sky_kmat), screen.levels[0].whole);
}

}  // namespace

std::vector<kiln::Matrix> matricesAtRest(const kiln::ModelView& model) {
  PoseBuffer buffer;
  const kiln::Pose pose = buffer.poseFor(model);
  std::vector<kiln::Matrix> matrices(model.nodeCount);
  kiln::makeRestPose(model, pose);
  kiln::makeNodeMatrices(model, pose, matrices);
  return matrices;
}

void drawFrame(const std::string& levelPath, Character& character, Assets& assets,
               Renderer& renderer) {
  const std::vector<kiln::Matrix> levelMatrices = matricesAtRest(assets.model(levelPath));
  const PosedModel level{assets.model(levelPath), levelMatrices, glm::mat4(1)};
  const PosedModel walker{assets.model(character.modelPath()), character.pose(assets),
                          character.toWorld()};
  const glm::vec3 feet(character.toWorld()[3]);
  const float aspect =
      static_cast<float>(renderer.size().width) / static_cast<float>(renderer.size().height);
  const glm::mat4 view = glm::lookAtRH(feet + glm::vec3(3.5F, 2.5F, 5.5F),
                                       feet + glm::vec3(0, 1.2F, 0), glm::vec3(0, 1, 0));
  const glm::mat4 projection = glm::perspectiveRH_ZO(glm::radians(38.0F), aspect, 0.1F, 200.0F);
  renderer.beginFrame();
  setBlock(renderer, blocks::Frame{.worldToClip = arrayOf(projection * view),
                                   .towardsSun = arrayOf(towardsSunIn(level)),
                                   .feet = arrayOf(feet)});
  for (const bool drawsBlended : {false, true}) {
    if (drawsBlended) drawSky(view, projection, assets, renderer);
    drawModel(level, drawsBlended, assets, renderer);
    drawModel(walker, drawsBlended, assets, renderer);
  }
}

}  // namespace walk
