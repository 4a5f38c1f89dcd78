#include "examples/game/scene.hpp"

#include <bit>
#include <utility>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "content.hpp"
#include "kiln/container.hpp"
#include "render/game.hpp"

namespace sample {
namespace {

template <typename Block>
void setBlock(kiln::render::Renderer& renderer, const Block& block) {
  renderer.setBlock(blocks::nameOf<Block>, std::as_bytes(std::span(&block, 1)));
}

using kiln::render::arrayOf;
using kiln::render::storedToLocal;

constexpr float fieldOfView = glm::radians(38.0F);  // From the bottom to the top.

// The simplest that is wrong by less than a pixel.
const kiln::render::Mesh::Level& levelFor(const kiln::render::Mesh& mesh, float distance,
                                          int height) {
  const auto farCorner = glm::max(glm::abs(std::bit_cast<glm::vec3>(mesh.bounds.min)),
                                  glm::abs(std::bit_cast<glm::vec3>(mesh.bounds.max)));
  const float nearest = distance - glm::length(farCorner);
  return mesh.coarsestLevelWithin(nearest * 2 * std::tan(fieldOfView / 2) /
                                  static_cast<float>(height));
}

blocks::Frame frameOf(const World& world, kiln::render::Size size) {
  const float aspect = static_cast<float>(size.width) / static_cast<float>(size.height);
  const glm::mat4 projection = glm::perspectiveRH_ZO(fieldOfView, aspect, 0.1F, 100.0F);
  const glm::mat4 view =
      glm::lookAtRH(world.camera, world.camera + glm::vec3(0, -0.27F, -1), glm::vec3(0, 1, 0));
  return {.worldToClip = arrayOf(projection * view),
          .cameraPosition = arrayOf(world.camera),
          .towardsSun = arrayOf(glm::normalize(glm::vec3(-0.55F, 0.8F, 0.35F)))};
}

// Takes values off the front of a file, and notes if that ends too soon.
struct Unpacker {
  template <typename Value>
  Value take() {
    const kiln::Bytes bytes = takeBytes(sizeof(Value));
    return isCutShort ? Value() : kiln::recordAt<Value>(bytes);
  }

  std::string takeText() { return std::string(kiln::asText(takeBytes(take<std::uint16_t>()))); }

  kiln::Bytes takeBytes(std::size_t size) {
    isCutShort |= size > rest.size();
    return isCutShort ? kiln::Bytes() : std::exchange(rest, rest.subspan(size)).first(size);
  }

  kiln::Bytes rest;
  bool isCutShort = false;
};

kiln::Result<Scene> unpackScene(kiln::Bytes bytes) {
  Unpacker file{bytes};
  Scene scene(file.take<std::uint16_t>());
  for (Prop& prop : scene) {
    prop.position = file.take<glm::vec3>();
    prop.spin = file.take<float>();
    prop.movesWithObject = file.take<std::uint8_t>() != 0;
    prop.hidesWithPlane = file.take<std::uint8_t>() != 0;
    prop.effect = file.takeText();
    prop.meshes.resize(file.take<std::uint8_t>());
    for (std::string& mesh : prop.meshes) mesh = file.takeText();
    if (prop.meshes.empty()) return kiln::malformed("a prop has no mesh");
  }
  if (file.isCutShort || !file.rest.empty()) return kiln::malformed("it is not a whole scene");
  return scene;
}

}  // namespace

Scene loadScene(const std::string& path, const kiln::render::Assets& assets) {
  return assets.load(path, unpackScene).view();
}

void rehearse(const Scene& scene, kiln::render::Assets& assets, kiln::render::Renderer& renderer) {
  renderer.beginFrame();
  setBlock(renderer, blocks::Frame());
  setBlock(renderer, blocks::Draw());
  for (const Prop& prop : scene) {
    for (const std::string& path : prop.meshes) {
      const kiln::render::Mesh& mesh = assets.mesh(path);
      for (const std::string& material : mesh.materials)
        renderer.draw(
            mesh, prop.effect.empty() ? assets.useMaterial(material) : assets.effect(prop.effect),
            {});
    }
  }
}

void drawScene(const Scene& scene, const World& world, kiln::render::Assets& assets,
               kiln::render::Renderer& renderer) {
  renderer.beginFrame();
  setBlock(renderer, frameOf(world, renderer.size()));
  for (const Prop& prop : scene) {
    if (prop.hidesWithPlane && !world.planeVisible) continue;
    const glm::vec3 position =
        prop.position + (prop.movesWithObject ? world.objectOffset : glm::vec3(0));
    const glm::mat4 localToWorld = glm::rotate(glm::translate(glm::mat4(1), position),
                                               prop.spin * world.clock, glm::vec3(0, 1, 0));
    const kiln::render::Mesh& mesh =
        assets.mesh(prop.meshes[world.meshChoice % prop.meshes.size()]);
    const auto& level =
        levelFor(mesh, glm::distance(position, world.camera), renderer.size().height);
    setBlock(renderer, blocks::Draw{.localToWorld =
                                        arrayOf(localToWorld * storedToLocal(mesh.quantization))});
    if (!prop.effect.empty()) renderer.draw(mesh, assets.effect(prop.effect), level.whole);
    for (std::size_t submesh = 0; prop.effect.empty() && submesh < mesh.materials.size(); ++submesh)
      renderer.draw(mesh, assets.useMaterial(mesh.materials[submesh]), level.submeshes[submesh]);
  }
}

}  // namespace sample
