#pragma once

#include "render/d3d11/device.hpp"
#include "render/renderer.hpp"

namespace kiln::render::d3d11 {

// Does what Renderer::compute says.
std::vector<std::byte> runCompute(ID3D11Device& device, ID3D11DeviceContext& context,
                                  const ShaderView& shader, std::uint32_t groupCount,
                                  Bytes storage);

}  // namespace kiln::render::d3d11
