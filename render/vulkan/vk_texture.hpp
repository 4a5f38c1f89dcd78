#pragma once

#include "render/vulkan/device.hpp"

namespace kiln::render::vulkan {

class VkTexture final : public Texture {
 public:
  VkTexture(const Device& device, const TextureView& view);
  // Makes the target of a depth pass.
  VkTexture(const Device& device, Size size);

  static constexpr vk::Format depthFormat = vk::Format::eD16Unorm;

  DeviceImage image;
};

vk::raii::Sampler createSampler(const Device& device, Sampling sampling);

}  // namespace kiln::render::vulkan
