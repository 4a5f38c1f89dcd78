// kiln-draw OUT/TARGET PICTURE STEP... draws at 64 x 64. A step is one of these:
//
//   MESH EFFECT, MESH MATERIAL   draws; files without a native extension go through the manual's
//   loader
//   --block NAME FILE            fills a block with the file's bytes
//   --part LEVEL SUBMESH         makes the later steps draw only that part of a mesh
//   --compute SHADER FILE        runs two workgroups on the file's bytes, and writes them back
//   --depth-pass SIDE            makes the later steps draw to a depth texture
//   --frame SAMPLER              ends the depth pass, and gives its texture to the sampler

#include <iostream>
#include <iterator>

#include "manual/classic_loader.inc"
#include "render/assets.hpp"
#include "render/png.hpp"

namespace {

using namespace kiln;
using namespace kiln::render;

std::string contentsOf(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void drawClassic(Renderer& renderer, const std::string& folder, const std::string& meshPath,
                 const std::string& effectPath) {
  const ClassicMesh mesh = loadMesh(folder + meshPath);
  const MeshView view{static_cast<std::uint32_t>(mesh.indices.size()),
                      sizeof(mesh.indices[0]),
                      std::as_bytes(std::span(mesh.indices)),
                      static_cast<std::uint32_t>(mesh.vertices.size()),
                      sizeof(mesh.vertices[0]),
                      std::as_bytes(std::span(mesh.vertices)),
                      VertexLayout::packed(std::array{Semantic::Position, Semantic::Color})};
  const ClassicEffect effect = loadEffect(folder + effectPath);
  const std::string vertex = contentsOf(folder + effect.vertexShader);
  const std::string fragment = contentsOf(folder + effect.fragmentShader);
  const auto has = [&](int bit) { return (effect.renderState & bit) != 0; };
  // A classic shader has no reflection, so a game must know its inputs.
  static constexpr VariableRecord inputs[] = {{0, 0, 0, 1, {}, 0}, {0, 0, 1, 1, {}, 1}};
  const Section section{inputsTag, 2, sizeof(VariableRecord), std::as_bytes(std::span(inputs))};
  renderer.draw(
      *renderer.createMesh(view),
      *renderer.createEffect(
          {{has(1) ? Blend::Alpha : Blend::Off, has(2), has(2), has(4)},
           {Stage::Vertex, Language::Glsl, std::as_bytes(std::span(vertex)), {{section, {""}}}},
           {Stage::Fragment, Language::Glsl, std::as_bytes(std::span(fragment))}}),
      {0, view.indexCount});
}

}  // namespace

int main(int count, char** words) try {
  const std::vector<std::string> arguments(words + 1, words + count);
  const std::string target = arguments.at(0).substr(arguments[0].rfind('/') + 1);
  const auto renderer = createOffscreenRenderer({64, 64}, rendererTargetNamed(target).value());
  Assets assets(*renderer, arguments.at(0));
  renderer->beginFrame();
  std::optional<std::pair<int, int>> part;
  std::unique_ptr<Texture> depths;
  for (std::size_t at = 2; at < arguments.size(); at += 2) {
    if (arguments[at] == "--block") {
      const std::string bytes = contentsOf(arguments.at(++at + 1));
      renderer->setBlock(arguments[at], std::as_bytes(std::span(bytes)));
    } else if (arguments[at] == "--part") {
      part = {std::stoi(arguments.at(at + 1)), std::stoi(arguments.at(at + 2))};
      ++at;
    } else if (arguments[at] == "--compute") {
      const auto shader = assets.load(arguments.at(++at), viewShader, renderer->target());
      const std::string bytes = contentsOf(arguments.at(at + 1));
      std::ofstream(arguments[at + 1], std::ios::binary)
          << asText(renderer->compute(shader, 2, std::as_bytes(std::span(bytes))));
    } else if (arguments[at] == "--depth-pass") {
      const int side = std::stoi(arguments.at(at + 1));
      depths = renderer->createDepthTexture({side, side});
      renderer->beginDepthPass(*depths);
    } else if (arguments[at] == "--frame" && depths) {
      renderer->beginFrame();
      renderer->setTexture(arguments.at(at + 1), *depths,
                           {Wrap::Clamp, Wrap::Clamp, Filter::Nearest});
    } else if (arguments[at].ends_with(".kmesh")) {
      const Mesh& mesh = assets.mesh(arguments[at]);
      renderer->setBlock("Quantization", std::as_bytes(std::span(&mesh.quantization, 1)));
      const std::string& look = arguments.at(at + 1);
      renderer->draw(
          mesh, look.ends_with(".kmat") ? assets.useMaterial(look) : assets.effect(look),
          part ? mesh.levels.at(part->first).submeshes.at(part->second) : mesh.levels[0].whole);
    } else {
      drawClassic(*renderer, arguments[0] + '/', arguments[at], arguments.at(at + 1));
    }
  }
  writePng(renderer->readPixels(), arguments.at(1));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
