#pragma once

#include <string_view>

#include "kiln/format.hpp"
#include "kiln/result.hpp"

namespace kiln {

struct RenderState {
  bool alphaTransparency = false;
  bool depthTest = true;
  bool depthWrite = true;
  bool twoSided = false;
  bool wireframe = false;

  bool operator==(const RenderState&) const = default;
};

// The paths start with "data/" and are followed by a NUL, so data() opens the file from the game's
// install folder. They point into the bytes that the view was made from.
struct EffectView {
  RenderState state;
  std::string_view vertexShader;
  std::string_view fragmentShader;
};

Result<EffectView> viewEffect(Bytes file, Target target);
Result<EffectView> viewClassicEffect(Bytes file);

// The sections of a native effect.
inline constexpr Tag renderStateTag{'S', 'T', 'A', 'T'};     // One u32 of state bits.
inline constexpr Tag vertexShaderTag{'V', 'S', 'H', 'D'};    // A path's bytes and a NUL.
inline constexpr Tag fragmentShaderTag{'F', 'S', 'H', 'D'};  // Likewise.

struct StateBit {
  bool RenderState::*state;
  std::uint8_t native;
  std::uint8_t classic;  // Classic has one bit for both depth states, and none for wireframe.
};

inline constexpr std::array stateBits{
    StateBit{&RenderState::alphaTransparency, 0x01, 0x01},
    StateBit{&RenderState::depthTest, 0x02, 0x02},
    StateBit{&RenderState::depthWrite, 0x04, 0x02},
    StateBit{&RenderState::twoSided, 0x08, 0x04},
    StateBit{&RenderState::wireframe, 0x10, 0x00},
};

// `format` is &StateBit::native or &StateBit::classic.
constexpr std::uint32_t bitsOf(const RenderState& state, std::uint8_t StateBit::*format) {
  std::uint32_t bits = 0;
  for (const StateBit& bit : stateBits) bits |= state.*bit.state ? bit.*format : 0U;
  return bits;
}

// A classic effect is this header and then the two paths. A length counts the path's NUL.
struct ClassicEffectHeader {
  std::uint8_t stateBits;
  std::uint8_t vertexPathLength;
  std::uint8_t fragmentPathLength;
};
static_assert(sizeof(ClassicEffectHeader) == 3);

}  // namespace kiln
