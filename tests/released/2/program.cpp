// A game's use of the C++ runtime of release 2. Its argument is a folder that commands.sh has
// filled, and it expects the values that are written in sources/. In boxes.ttf an em has 1,000
// units: A is a box of 500 x 700 that advances by 600, and V follows it 125 closer.

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "kiln/atlas.hpp"
#include "kiln/clip.hpp"
#include "kiln/effect.hpp"
#include "kiln/morph.hpp"
#include "kiln/mounts.hpp"
#include "kiln/shader.hpp"
#include "kiln/sound.hpp"
#include "kiln/text.hpp"
#include "kiln/texture.hpp"

namespace {

using kiln::Target;
using kiln::TextureFormat;
using Point = std::array<float, 3>;

void require(bool holds, const std::string& what) {
  if (holds) return;
  std::fprintf(stderr, "wrong: %s\n", what.c_str());
  std::exit(1);
}
#define REQUIRE(condition) require(static_cast<bool>(condition), #condition)

template <typename T>
T must(kiln::Result<T> result) {
  require(static_cast<bool>(result), result ? "" : kiln::describe(result.error()));
  return std::move(*result);
}

bool isNear(float number, float expected) { return std::abs(number - expected) < 0.02F; }

struct Assets {
  template <typename View>
  auto load(std::string_view path, kiln::Result<View> (*view)(kiln::Bytes, Target)) const {
    return must(kiln::load(mounts.readNative(path), view, target));
  }
  template <typename View>
  auto load(std::string_view path, kiln::Result<View> (*view)(kiln::Bytes)) const {
    return must(kiln::load(mounts.readNative(path), view));
  }

  Target target;
  kiln::Mounts mounts{};
};

struct PoseMemory {
  explicit PoseMemory(const kiln::ModelView& model)
      : transforms(model.nodeCount), weights(model.morphWeightCount), matrices(model.nodeCount) {}
  kiln::Pose pose() { return {transforms, weights}; }

  std::vector<kiln::LocalTransform> transforms;
  std::vector<float> weights;
  std::vector<kiln::Matrix> matrices;
};

void checkPuppetAtRest(const kiln::ModelView& model) {
  const std::uint32_t eye = model.findNode("eye").value();
  REQUIRE(model.nodeCount == 5 && model.meshCount == 1 && model.clipCount == 3);
  REQUIRE(model.node(model.findNode("arm").value()).parent == model.findNode("hip"));
  REQUIRE(model.node(eye).rest.translation == Point({0, 0, 5}));
  REQUIRE(model.camera(0).node == eye && model.camera(0).fieldOfView == 0.5F);
  REQUIRE(model.light(0).type == kiln::LightType::Spot && model.light(0).intensity == 3);
  REQUIRE(model.findProperty(eye, "gold").value().number() == 7);
  REQUIRE(model.findProperty(eye, "kind").value().text == "spawn");
}

// Halfway through, the arm has turned by 45 degrees and the morph weight is a half.
void checkWave(const kiln::ModelView& model, const Assets& assets) {
  const std::uint32_t body = model.findNode("body").value();
  const auto wave = assets.load(model.findClip("Wave").value().path, kiln::viewClip);
  PoseMemory memory(model);
  REQUIRE(wave.duration == 2 && !wave.isLooping && kiln::sampleClip(model, wave, 1, memory.pose()));
  REQUIRE(isNear(memory.weights[model.findMorphWeight(body, "bulge").value()], 0.5F));
  kiln::makeNodeMatrices(model, memory.pose(), memory.matrices);
  std::array<kiln::Matrix, 2> skin{};
  REQUIRE(model.node(body).jointCount == 2);
  kiln::makeSkinMatrices(model, body, memory.matrices, skin);

  const auto mesh = assets.load(model.meshPath(model.node(body).mesh), kiln::viewMesh);
  std::array<Point, 3> positions{};
  REQUIRE(mesh.vertexCount == 3 && mesh.morphShapeCount == 1);
  kiln::morphVertices(mesh, memory.weights, positions, {});
  const std::uint32_t tip = kiln::morphDelta(mesh, 0).vertex;
  const auto joint = mesh.value(tip, *mesh.layout.find(kiln::Semantic::Joints))[0];
  const kiln::Matrix& matrix = skin.at(static_cast<std::size_t>(joint));
  REQUIRE(positions.at(tip)[1] == 2 && isNear(positions.at(tip)[2], 2));
  REQUIRE(isNear(2 * matrix[4] + matrix[12], -0.707F) &&
          isNear(2 * matrix[5] + matrix[13], 1.707F));
}

void checkWalkAndShrug(const kiln::ModelView& model, const Assets& assets) {
  const std::uint32_t arm = model.findNode("arm").value();
  const auto walk = assets.load("data/puppet@walk.kclip", kiln::viewClip);
  const auto shrug = assets.load("data/puppet@shrug.kclip", kiln::viewClip);
  REQUIRE(walk.isLooping && walk.hasRootMotion && isNear(walk.rootMotion(0.5F, 2).z, 4.5F));
  REQUIRE(walk.eventCount == 2 && walk.event(1).name == "step" && walk.event(1).time == 0.75F);
  REQUIRE(walk.passes(walk.event(0), 1.2F, 1.3F) && !walk.passes(walk.event(1), 1.2F, 1.3F));
  PoseMemory first(model);
  PoseMemory second(model);
  kiln::sampleClip(model, walk, 0.49F, first.pose());
  kiln::sampleClip(model, walk, 1.51F, second.pose());
  REQUIRE(isNear(first.transforms[arm].scale[0], 1) && isNear(second.transforms[arm].scale[0], 2));
  kiln::blendPose(model, first.pose(), second.pose(), 0.25F);
  REQUIRE(shrug.isAdditive && kiln::sampleClip(model, shrug, 1, second.pose()));
  kiln::addPose(model, first.pose(), second.pose(), 0.5F);
  REQUIRE(isNear(first.transforms[arm].scale[0], 1.25F));
  REQUIRE(isNear(first.transforms[arm].translation[1], 1.25F));
}

void checkShaders(const Assets& assets) {
  const auto effect = assets.load("data/mask.keffect", kiln::viewEffect);
  const kiln::RenderState& state = effect.state;
  REQUIRE(effect.fragmentShader.empty() && state.cullsFront && state.colorMask == 0);
  REQUIRE(state.stencil.back.pass == kiln::StencilOp::Replace && state.stencil.reference == 5);
  REQUIRE(state.depthBias.units == 3);
  const auto vertex = assets.load(effect.vertexShader, kiln::viewShader);
  const auto height = vertex.reflection.looseUniforms().value().members.find("height").value();
  REQUIRE(kiln::recordAt<float>(vertex.reflection.initialUniforms, height.offset) == 2.5F);

  const auto compute = assets.load("data/count.comp.kshader", kiln::viewShader);
  const kiln::ShaderResource counts = compute.reflection.others.find("Counts").value();
  REQUIRE(compute.stage == kiln::Stage::Compute && compute.workgroupSize[1] == 2);
  REQUIRE(counts.isWritable && counts.arrayOffset == 4 && counts.arrayStride == 4);
}

void checkEveryTargetsFiles(const Assets& assets) {
  const auto model = assets.load("data/puppet.kmodel", kiln::viewModel);
  checkPuppetAtRest(model);
  checkWave(model, assets);
  checkWalkAndShrug(model, assets);
  checkShaders(assets);
}

int byteOf(const kiln::TextureView& texture, std::uint32_t image, std::size_t at) {
  return std::to_integer<int>(texture.level(0, image).data[at]);
}

void checkSquare(const Assets& assets, const char* path, TextureFormat format, std::size_t size) {
  const auto texture = assets.load(path, kiln::viewTexture);
  require(texture.format == format && texture.width == 8 && texture.levelCount == 4 &&
              texture.level(0).size() == size,
          path);
}

// Each face of strip.png has 40 more red than the last.
void checkCube(const Assets& assets, const char* path) {
  const auto cube = assets.load(path, kiln::viewTexture);
  REQUIRE(cube.faceCount == 6 && cube.width == 4 && cube.levelCount == 3);
  for (int face = 0; face < 6; ++face) REQUIRE(byteOf(cube, face, 0) == 40 * face);
}

void checkDesktopTextures(const Assets& assets) {
  checkSquare(assets, "data/bc7.dds", TextureFormat::Bc7Srgb, 64);
  checkSquare(assets, "data/bc6h.dds", TextureFormat::Bc6h, 64);
  checkSquare(assets, "data/r8.dds", TextureFormat::R8, 64);
  checkCube(assets, "data/cube.dds");
  const auto array = assets.load("data/array.dds", kiln::viewTexture);
  REQUIRE(array.layerCount == 2 && array.isPremultiplied);
  REQUIRE(byteOf(array, 0, 0) == 255 && byteOf(array, 1, 1) == 188 && byteOf(array, 1, 3) == 128);
}

void checkMobileTextures(const Assets& assets) {
  checkSquare(assets, "data/etc2.ktx2", TextureFormat::Etc2RgbSrgb, 32);
  checkSquare(assets, "data/etc2_alpha.ktx2", TextureFormat::Etc2RgbaSrgb, 64);
  checkSquare(assets, "data/astc.ktx2", TextureFormat::Astc6x6Srgb, 64);
  checkCube(assets, "data/cube.ktx2");
}

// Returns the red of the page in the middle of the quad.
int redInside(const kiln::TexturedQuad& quad, const kiln::Page& page, const Assets& assets) {
  const auto texture = assets.load(page.path, kiln::viewTexture);
  const auto x = static_cast<std::size_t>((quad.u0 + quad.u1) / 2 * static_cast<float>(page.width));
  const auto y =
      static_cast<std::size_t>((quad.v0 + quad.v1) / 2 * static_cast<float>(page.height));
  return byteOf(texture, 0,
                y * texture.level(0).rowSize + x * kiln::infoOf(texture.format).blockSize);
}

void checkFonts(const Assets& assets) {
  for (const char* path : {"data/boxes.kfont", "data/bitmaps.kfont"}) {
    const auto font = assets.load(path, kiln::viewFont);
    const std::uint32_t a = font.findGlyph('A').value();
    REQUIRE(isNear(font.ascent, 0.8F) && !font.findGlyph('B'));
    REQUIRE(font.kerning(a, font.findGlyph('V').value()) == -0.125F);
    REQUIRE(isNear(font.glyph(a).advance, 0.6F * font.size(0)));
    std::array<kiln::GlyphQuad, 4> quads;
    const kiln::TextLayout layout = kiln::layOutText(font, "A A\nB", {.size = 20}, quads);
    REQUIRE(layout.quadCount == 3 && layout.lineCount == 2 && layout.missingCount == 1);
    REQUIRE(isNear(quads[1].left - quads[0].left, 17));
    REQUIRE(redInside(quads[0], font.page(quads[0].page), assets) == 255);
  }
  REQUIRE(assets.load("data/boxes.kfont", kiln::viewFont).spread > 0);
  REQUIRE(assets.load("data/bitmaps.kfont", kiln::viewFont).size(1) == 20);
}

void checkAtlas(const Assets& assets) {
  const auto atlas = assets.load("data/ui.katlas", kiln::viewAtlas);
  const kiln::Sprite red = atlas.sprite(atlas.findSprite("red").value());
  REQUIRE(atlas.spriteCount == 7 && red.width == 8 && red.quad.left == -4 && red.quad.top == -8);
  REQUIRE(red.border[0] == 2 && kiln::nineSlice(red, 30, 20)[4].right == 28);
  const kiln::TexturedQuad third = atlas.sprite(atlas.findSequence("strip").value().frame(8)).quad;
  REQUIRE(redInside(third, atlas.page(third.page), assets) == 80);
}

// Frame n of saw.wav has 100 * (n % 40) on the left, and -n on the right.
void checkSounds(const Assets& assets) {
  const auto wav = assets.load("data/saw.wav", kiln::viewSound);
  const auto ogg = assets.load("data/saw.ogg", kiln::viewSound);
  for (const kiln::SoundView& sound : {wav.view(), ogg.view()}) {
    REQUIRE(sound.rate == 8000 && sound.channelCount == 2 && sound.frameCount == 400);
    REQUIRE(sound.loopStart == 40 && sound.loopEnd == 360);
  }
  REQUIRE(wav.sample(43, 0) == 300 && wav.sample(43, 1) == -43);
  REQUIRE(ogg.encoding == kiln::SoundEncoding::Vorbis &&
          kiln::asText(ogg.data).starts_with("OggS"));
}

void checkRoom(const Assets& assets) {
  const auto room = assets.load("data/room.kmodel", kiln::viewModel);
  const std::uint32_t vase = room.findNode("vase").value();
  const std::uint32_t door = room.findNode("door").value();
  PoseMemory memory(room);
  kiln::makeRestPose(room, memory.pose());
  kiln::makeNodeMatrices(room, memory.pose(), memory.matrices);
  REQUIRE(room.node(vase).isHidden && memory.matrices[vase][13] == 3);
  REQUIRE(room.findProperty(door, "locked").value().type == kiln::PropertyType::Boolean);
  REQUIRE(room.findProperty(door, "size").value().number(1) == 2);
}

void checkOpenGlsFiles(const Assets& assets) {
  checkEveryTargetsFiles(assets);
  checkDesktopTextures(assets);
  checkFonts(assets);
  checkAtlas(assets);
  checkSounds(assets);
  checkRoom(assets);
}

}  // namespace

int main(int count, char** words) try {
  if (count != 2) return 2;
  const std::string folder = std::string(words[1]) + '/';
  for (const Target target : {Target::OpenGl, Target::D3d11, Target::Gles, Target::Vulkan}) {
    Assets assets{target};
    assets.mounts.addFolder(folder + kiln::nameOf(target));
    target == Target::OpenGl ? checkOpenGlsFiles(assets) : checkEveryTargetsFiles(assets);
    if (target == Target::Gles) checkMobileTextures(assets);
  }
  Assets packed{Target::OpenGl};
  REQUIRE(!packed.mounts.addPack((folder + "opengl/data.kpack").c_str(), packed.target));
  checkOpenGlsFiles(packed);
  REQUIRE(must(kiln::load((folder + "mono.wav").c_str(), kiln::viewSound)).channelCount == 1);
  std::puts("all as released");
} catch (const std::exception& error) {
  std::fprintf(stderr, "wrong: something that the sources have is missing: %s\n", error.what());
  return 1;
}
