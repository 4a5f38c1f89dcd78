#pragma once

#include <string_view>

#include "kiln/format.hpp"
#include "kiln/render_state.hpp"
#include "kiln/result.hpp"

namespace kiln {

// The paths start with "data/" and are followed by a NUL, so data() opens the file from the game's
// install folder. They point into the bytes that the view was made from.
struct EffectView {
  RenderState state;
  std::string_view vertexShader;
  std::string_view fragmentShader;  // This is empty if the effect only writes depth or stencil.
};

Result<EffectView> viewEffect(Bytes file, Target target);
Result<EffectView> viewClassicEffect(Bytes file);

// The sections of a native effect.
inline constexpr Tag renderStateTag{'S', 'T', 'A', 'T'};     // One u32 of state bits.
inline constexpr Tag vertexShaderTag{'V', 'S', 'H', 'D'};    // A path's bytes and a NUL.
inline constexpr Tag fragmentShaderTag{'F', 'S', 'H', 'D'};  // A path's bytes and a NUL.
inline constexpr Tag definesTag{'D', 'E', 'F', 'S'};  // Lines of NAME=VALUE and a NUL, for tools.

inline constexpr Tag moreStateTag{'S', 'T', 'A',
                                  '2'};  // One MoreStateRecord, unless all of it is as by default.

struct MoreStateRecord {
  DepthBias depthBias;
  Stencil stencil;
  BlendEquation customColor;
  BlendEquation customAlpha;
  std::uint8_t colorMask = allColorChannels;
  std::uint8_t cullsFront = 0;
  std::uint8_t alphaToCoverage = 0;

  bool operator==(const MoreStateRecord&) const = default;
};
static_assert(sizeof(MoreStateRecord) == 28);

// The bits of a native effect's render state.
inline constexpr std::uint32_t depthTestBit = 0x01;
inline constexpr std::uint32_t depthWriteBit = 0x02;
inline constexpr std::uint32_t twoSidedBit = 0x04;
inline constexpr std::uint32_t wireframeBit = 0x08;
inline constexpr int blendShift = 8;     // A byte that holds a Blend.
inline constexpr int compareShift = 16;  // A byte that holds a Compare.

// The bits of a classic effect's render state.
inline constexpr std::uint32_t classicAlphaBit = 0x01;
inline constexpr std::uint32_t classicDepthBit = 0x02;  // Test and write.
inline constexpr std::uint32_t classicTwoSidedBit = 0x04;

std::uint32_t nativeBitsOf(const RenderState& state);
MoreStateRecord moreStateOf(const RenderState& state);
// Packs a state that the classic format can hold.
std::uint8_t classicBitsOf(const RenderState& state);

// A classic effect is this header and then the two paths. A length counts the path's NUL.
struct ClassicEffectHeader {
  std::uint8_t stateBits;
  std::uint8_t vertexPathLength;
  std::uint8_t fragmentPathLength;
};
static_assert(sizeof(ClassicEffectHeader) == 3);

}  // namespace kiln
