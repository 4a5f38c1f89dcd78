#include "render/vulkan/vk_state.hpp"

namespace kiln::render::vulkan {
namespace {

// Each table is in the order of Kiln's enum.
vk::CompareOp enumOf(Compare compare) {
  using enum vk::CompareOp;
  static constexpr vk::CompareOp all[] = {eLess,    eLessOrEqual, eEqual,  eGreaterOrEqual,
                                          eGreater, eNotEqual,    eAlways, eNever};
  return all[static_cast<int>(compare)];
}

vk::BlendFactor enumOf(BlendFactor factor) {
  using enum vk::BlendFactor;
  static constexpr vk::BlendFactor all[] = {eZero,     eOne,
                                            eSrcColor, eOneMinusSrcColor,
                                            eSrcAlpha, eOneMinusSrcAlpha,
                                            eDstColor, eOneMinusDstColor,
                                            eDstAlpha, eOneMinusDstAlpha};
  return all[static_cast<int>(factor)];
}

// These two enums have Kiln's own order.
vk::BlendOp enumOf(BlendOp op) { return static_cast<vk::BlendOp>(op); }
vk::StencilOp enumOf(StencilOp op) { return static_cast<vk::StencilOp>(op); }

}  // namespace

vk::PipelineColorBlendAttachmentState blendOf(const RenderState& state) {
  const BlendEquation color = state.colorEquation();
  const BlendEquation alpha = state.alphaEquation();
  return {state.blend != Blend::Off, enumOf(color.source),
          enumOf(color.target),      enumOf(color.op),
          enumOf(alpha.source),      enumOf(alpha.target),
          enumOf(alpha.op),          vk::ColorComponentFlags(state.colorMask)};
}

// Vulkan writes no depth while its test is off, so "no test" is one that always passes.
vk::PipelineDepthStencilStateCreateInfo depthAndStencilOf(const RenderState& state) {
  const Stencil& stencil = state.stencil;
  const auto sideOf = [&](const StencilFace& it) {
    return vk::StencilOpState{enumOf(it.fail),    enumOf(it.pass),  enumOf(it.depthFail),
                              enumOf(it.compare), stencil.readMask, stencil.writeMask,
                              stencil.reference};
  };
  return {.depthTestEnable = true,
          .depthWriteEnable = state.depthWrite,
          .depthCompareOp = enumOf(state.depthTest ? state.depthCompare : Compare::Any),
          .stencilTestEnable = stencil.isUsed(),
          .front = sideOf(stencil.front),
          .back = sideOf(stencil.back)};
}

vk::PipelineRasterizationStateCreateInfo rasterizerOf(const RenderState& state) {
  using Cull = vk::CullModeFlagBits;
  return {.polygonMode = state.wireframe ? vk::PolygonMode::eLine : vk::PolygonMode::eFill,
          .cullMode = state.twoSided     ? Cull::eNone
                      : state.cullsFront ? Cull::eFront
                                         : Cull::eBack,
          .frontFace = vk::FrontFace::eCounterClockwise,
          .depthBiasEnable = state.depthBias != DepthBias(),
          .depthBiasConstantFactor = static_cast<float>(state.depthBias.units),
          .depthBiasSlopeFactor = state.depthBias.slope,
          .lineWidth = 1};
}

}  // namespace kiln::render::vulkan
