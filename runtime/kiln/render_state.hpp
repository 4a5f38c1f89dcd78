// How an effect's triangles are drawn, apart from its shaders. Each state means the same on every
// API.
#pragma once

#include <cstdint>

namespace kiln {

enum class Blend : std::uint8_t {
  Off,
  Alpha,          // source * alpha + target * (1 - alpha)
  Premultiplied,  // source + target * (1 - alpha)
  Additive,       // source * alpha + target
  Multiply,       // source * target
  Custom,         // RenderState::colorEquation and alphaEquation say how.
};

// The source is what the fragment shader gives, and the target is what the picture has.
enum class BlendFactor : std::uint8_t {
  Zero,
  One,
  SourceColor,
  OneMinusSourceColor,
  SourceAlpha,
  OneMinusSourceAlpha,
  TargetColor,
  OneMinusTargetColor,
  TargetAlpha,
  OneMinusTargetAlpha
};

// Subtract takes the target from the source. Min and Max ignore the factors.
enum class BlendOp : std::uint8_t { Add, Subtract, ReverseSubtract, Min, Max };

struct BlendEquation {
  BlendFactor source = BlendFactor::One;
  BlendFactor target = BlendFactor::Zero;
  BlendOp op = BlendOp::Add;

  bool operator==(const BlendEquation&) const = default;
};

// When a fragment passes a test: its depth or the stencil reference is on the left, and the stored
// value on the right.
enum class Compare : std::uint8_t {
  Less,
  LessEqual,
  Equal,
  GreaterEqual,
  Greater,
  NotEqual,
  Any,  // Always, which is a macro of X11's.
  Never
};

// Increment and Decrement stop at 255 and 0.
enum class StencilOp : std::uint8_t {
  Keep,
  Zero,
  Replace,
  Increment,
  Decrement,
  Invert,
  IncrementWrap,
  DecrementWrap
};

struct StencilFace {
  Compare compare = Compare::Any;
  StencilOp fail = StencilOp::Keep;
  // This is for a fragment that has passed the stencil test and failed the depth test.
  StencilOp depthFail = StencilOp::Keep;
  StencilOp pass = StencilOp::Keep;

  bool operator==(const StencilFace&) const = default;
};

struct Stencil {
  StencilFace front;
  StencilFace back;
  std::uint8_t reference = 0;
  std::uint8_t readMask = 255;
  std::uint8_t writeMask = 255;

  bool isUsed() const { return front != StencilFace() || back != StencilFace(); }
  bool operator==(const Stencil&) const = default;
};

// It is added to a fragment's depth, so a positive one moves a triangle away.
struct DepthBias {
  std::int32_t units = 0;  // In the smallest steps of the depth buffer.
  float slope = 0;         // Times the most that the triangle's depth changes from pixel to pixel.

  bool operator==(const DepthBias&) const = default;
};

inline constexpr std::uint8_t allColorChannels = 15;

struct RenderState {
  Blend blend = Blend::Off;
  bool depthTest = true;
  bool depthWrite = true;
  bool twoSided = false;  // No face is culled.
  bool wireframe = false;
  Compare depthCompare = Compare::Less;
  // Front faces are culled in place of back faces, unless it is two-sided.
  bool cullsFront = false;
  bool alphaToCoverage = false;
  // Bits 0 to 3 let red, green, blue and alpha be written.
  std::uint8_t colorMask = allColorChannels;
  Stencil stencil;
  DepthBias depthBias;
  BlendEquation customColor;
  BlendEquation customAlpha;

  // These give the factors for every kind of blend.
  constexpr BlendEquation colorEquation() const {
    switch (blend) {
      case Blend::Off: return {};
      case Blend::Alpha: return {BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha};
      case Blend::Premultiplied: return {BlendFactor::One, BlendFactor::OneMinusSourceAlpha};
      case Blend::Additive: return {BlendFactor::SourceAlpha, BlendFactor::One};
      case Blend::Multiply: return {BlendFactor::TargetColor, BlendFactor::Zero};
      case Blend::Custom: break;
    }
    return customColor;
  }
  constexpr BlendEquation alphaEquation() const {
    return blend == Blend::Custom ? customAlpha : colorEquation();
  }

  bool operator==(const RenderState&) const = default;
};

}  // namespace kiln
