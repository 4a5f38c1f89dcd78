#pragma once

#include "render/vulkan/device.hpp"

namespace kiln::render::vulkan {

// Does what Renderer::compute says.
std::vector<std::byte> runCompute(const Device& device, const ShaderView& shader,
                                  std::uint32_t groupCount, Bytes storage);

}  // namespace kiln::render::vulkan
