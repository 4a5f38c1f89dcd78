#pragma once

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
// What it creates must not outlive it.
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

  // Clears the picture to black, the depth to far, and the stencil to 0.
  virtual void beginFrame() = 0;
  // Fills the uniform block of this name, for the draws that follow with any effect.
  virtual void setBlock(std::string_view name, Bytes bytes) = 0;
  // Does the same for the sampler with this name.
  virtual void setTexture(std::string_view name, const Texture& texture, Sampling sampling) = 0;
  // The mesh must have each attribute that the effect reads, and each of its blocks and samplers
  // must be filled.
  virtual void draw(const Mesh& mesh, const Effect& effect, IndexRange range) = 0;

  // Either ends the frame. Only a window can present.
  virtual void present() = 0;
  virtual Image readPixels() = 0;

 protected:
  // A shader that flips gl_FragCoord needs the picture's height.
  void setTargetBlock() {
    const std::array<float, 4> block{static_cast<float>(size().height)};
    setBlock(targetBlockName, std::as_bytes(std::span(block)));
  }
};

// These come from the API that the program is linked with. The first target is its usual one.
std::span<const Target> rendererTargets();
inline std::optional<Target> rendererTargetNamed(std::string_view name) {
  for (const Target target : rendererTargets()) {
    if (name == nameOf(target)) return target;
  }
  return std::nullopt;
}

// A window's events come from SDL.
std::unique_ptr<Renderer> createWindowRenderer(const char* title, Size size, Target target);
std::unique_ptr<Renderer> createOffscreenRenderer(Size size, Target target);

}  // namespace kiln::render
