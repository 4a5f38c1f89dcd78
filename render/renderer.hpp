// The small renderer behind the samples, `kiln view` and the drawing tests. Cooked assets come in,
// through assets.hpp, and a picture goes out. opengl/, d3d11/ and vulkan/ each implement Renderer,
// and so show all that a game does with the files of its target.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "kiln/effect.hpp"
#include "kiln/material.hpp"
#include "kiln/shader.hpp"
#include "kiln/texture.hpp"
#include "render/mesh.hpp"

namespace kiln::render {

struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

// A minimised window may have no pixels.
inline Size atLeastOnePixel(Size size) {
  return {std::max(size.width, 1), std::max(size.height, 1)};
}

// RGB and a byte to ignore, eight bits each, from the top row down.
struct Image {
  Size size;
  std::vector<std::uint8_t> pixels;
};

inline constexpr int samplesPerPixel = 4;

class Effect {
 public:
  virtual ~Effect() = default;
};

class Texture {
 public:
  virtual ~Texture() = default;
};

struct EffectParts {
  RenderState state;
  ShaderView vertexShader;
  ShaderView fragmentShader{};  // It has no code if the effect has none.
};

// Draws cooked assets exactly as they are stored. What the API refuses is a std::runtime_error.
// What it creates must not outlive it, and must last to the end of each frame that uses it.
class Renderer {
 public:
  virtual ~Renderer() = default;

  // The target whose files it takes.
  virtual Target target() const = 0;
  // Returns the size in pixels. A window's size can change from frame to frame.
  virtual Size size() const = 0;

  virtual std::unique_ptr<Mesh> createMesh(const MeshView& view) = 0;
  virtual std::unique_ptr<Effect> createEffect(const EffectParts& parts) = 0;
  virtual std::unique_ptr<Texture> createTexture(const TextureView& view) = 0;

  // Returns a texture for beginDepthPass. A shader reads its depth as red, with the nearest filter.
  virtual std::unique_ptr<Texture> createDepthTexture(Size size) = 0;

  // Clears the texture to far. The draws that follow write only to it, until beginFrame. It holds
  // the rows as the API draws them, which for OpenGL is from the bottom up.
  virtual void beginDepthPass(const Texture& depthTexture) = 0;
  // Clears the picture to black, the depth to far, and the stencil to 0.
  virtual void beginFrame() = 0;
  // Fills the uniform block of this name, for the draws that follow with any effect.
  virtual void setBlock(std::string_view name, Bytes bytes) = 0;
  // Does the same for the sampler with this name.
  virtual void setTexture(std::string_view name, const Texture& texture, Sampling sampling) = 0;
  // The mesh must have each attribute that the effect reads, and each of its blocks and samplers
  // must be filled.
  virtual void draw(const Mesh& mesh, const Effect& effect, IndexRange range) = 0;

  // Runs a row of workgroups of a compute shader whose one resource is a storage buffer. It returns
  // what the buffer holds afterwards.
  virtual std::vector<std::byte> compute(const ShaderView& shader, std::uint32_t groupCount,
                                         Bytes storage) = 0;

  // Either ends the frame. Only a window can present.
  virtual void present() = 0;
  virtual Image readPixels() = 0;

 protected:
  // A shader that flips gl_FragCoord needs the picture's height.
  void setTargetBlock(Size picture) {
    const std::array<float, 4> block{static_cast<float>(picture.height)};
    setBlock(targetBlockName, std::as_bytes(std::span(block)));
  }
};

Target usualRendererTarget();
// Returns nothing for a target that this system's programs cannot draw with.
std::optional<Target> rendererTargetNamed(std::string_view name);

// A window's events come from SDL.
std::unique_ptr<Renderer> createWindowRenderer(const char* title, Size size, Target target);
std::unique_ptr<Renderer> createOffscreenRenderer(Size size, Target target);

}  // namespace kiln::render
