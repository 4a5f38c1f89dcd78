// Turns an effect's render state into the parts of a Vulkan pipeline.
#pragma once

#include "render/vulkan/device.hpp"

namespace kiln::render::vulkan {

vk::PipelineColorBlendAttachmentState blendOf(const RenderState& state);
vk::PipelineDepthStencilStateCreateInfo depthAndStencilOf(const RenderState& state);
vk::PipelineRasterizationStateCreateInfo rasterizerOf(const RenderState& state);

}  // namespace kiln::render::vulkan
