#include "kiln/effect.hpp"

#include <cmath>

#include "kiln/container.hpp"

namespace kiln {
namespace {

constexpr Error unknownState = malformed("it has a render state that is unknown");

Result<EffectView> viewOf(const RenderState& state, Bytes vertexPath, Bytes fragmentPath) {
  const auto vertexShader = terminatedText(vertexPath);
  const auto fragmentShader = terminatedText(fragmentPath);
  if (!vertexShader || !fragmentShader) return malformed("a path does not end at its NUL");
  return EffectView{state, *vertexShader, *fragmentShader};
}

bool isKnown(const BlendEquation& it) {
  return it.source <= BlendFactor::OneMinusTargetAlpha &&
         it.target <= BlendFactor::OneMinusTargetAlpha && it.op <= BlendOp::Max;
}

bool isKnown(const StencilFace& it) {
  return it.compare <= Compare::Never && it.fail <= StencilOp::DecrementWrap &&
         it.depthFail <= StencilOp::DecrementWrap && it.pass <= StencilOp::DecrementWrap;
}

// Returns false if the record has a value that is unknown.
bool addMoreState(const Section& section, RenderState& state) {
  if (section.count == 0) return true;
  if (!section.holds<MoreStateRecord>()) return false;
  const auto more = section.record<MoreStateRecord>();
  state.cullsFront = more.cullsFront != 0;
  state.alphaToCoverage = more.alphaToCoverage != 0;
  state.colorMask = more.colorMask;
  state.stencil = more.stencil;
  state.depthBias = more.depthBias;
  state.customColor = more.customColor;
  state.customAlpha = more.customAlpha;
  return more.colorMask <= allColorChannels && isKnown(more.stencil.front) &&
         isKnown(more.stencil.back) && isKnown(more.customColor) && isKnown(more.customAlpha) &&
         std::isfinite(more.depthBias.slope);
}

}  // namespace

MoreStateRecord moreStateOf(const RenderState& state) {
  return {state.depthBias, state.stencil,    state.customColor,    state.customAlpha,
          state.colorMask, state.cullsFront, state.alphaToCoverage};
}

std::uint32_t nativeBitsOf(const RenderState& state) {
  return (state.depthTest ? depthTestBit : 0) | (state.depthWrite ? depthWriteBit : 0) |
         (state.twoSided ? twoSidedBit : 0) | (state.wireframe ? wireframeBit : 0) |
         static_cast<std::uint32_t>(state.blend) << blendShift |
         static_cast<std::uint32_t>(state.depthCompare) << compareShift;
}

std::uint8_t classicBitsOf(const RenderState& state) {
  return static_cast<std::uint8_t>((state.blend == Blend::Alpha ? classicAlphaBit : 0) |
                                   (state.depthTest ? classicDepthBit : 0) |
                                   (state.twoSided ? classicTwoSidedBit : 0));
}

Result<EffectView> viewEffect(Bytes file, Target target) {
  const auto container = openContainer(file, Kind::Effect, target);
  if (!container) return container.error();
  const Section stateSection = container->find(renderStateTag);
  if (!stateSection.holds<std::uint32_t>()) return malformed("it has no render state");
  const auto bits = stateSection.record<std::uint32_t>();
  RenderState state{static_cast<Blend>(bits >> blendShift & 0xFF),
                    (bits & depthTestBit) != 0,
                    (bits & depthWriteBit) != 0,
                    (bits & twoSidedBit) != 0,
                    (bits & wireframeBit) != 0,
                    static_cast<Compare>(bits >> compareShift & 0xFF)};
  if (nativeBitsOf(state) != bits || state.blend > Blend::Custom ||
      !addMoreState(container->find(moreStateTag), state) || state.depthCompare > Compare::Never) {
    return unknownState;
  }
  return viewOf(state, container->find(vertexShaderTag).data,
                container->find(fragmentShaderTag).data);
}

Result<EffectView> viewClassicEffect(Bytes file) {
  constexpr std::size_t headerSize = sizeof(ClassicEffectHeader);
  if (file.size() < headerSize) return Error{ErrorCode::CutShort, file.size(), headerSize};
  const auto header = recordAt<ClassicEffectHeader>(file);
  const std::size_t size = headerSize + header.vertexPathLength + header.fragmentPathLength;
  if (file.size() < size) return Error{ErrorCode::CutShort, file.size(), size};
  if (file.size() > size) return malformed("there are bytes after its paths");
  const auto has = [&](std::uint32_t bit) { return (header.stateBits & bit) != 0; };
  const RenderState state{has(classicAlphaBit) ? Blend::Alpha : Blend::Off, has(classicDepthBit),
                          has(classicDepthBit), has(classicTwoSidedBit)};
  if (classicBitsOf(state) != header.stateBits) return unknownState;
  return viewOf(state, file.subspan(headerSize, header.vertexPathLength),
                file.last(header.fragmentPathLength));
}

}  // namespace kiln
