#include "render/vulkan/vk_texture.hpp"

#include <stdexcept>
#include <string>

#include "render/bindings.hpp"

namespace kiln::render::vulkan {
namespace {

using Usage = vk::ImageUsageFlagBits;

ImageShape shapeOf(const Device& device, const TextureView& view) {
  const auto format = static_cast<vk::Format>(infoOf(view.format).vkFormat);
  if (!(device.gpu.getFormatProperties(format).optimalTilingFeatures &
        vk::FormatFeatureFlagBits::eSampledImage))
    throw std::runtime_error(std::string("the driver refuses a texture in ") +
                             infoOf(view.format).name);
  return {.size = {static_cast<int>(view.width), static_cast<int>(view.height)},
          .format = format,
          .usage = Usage::eSampled | Usage::eTransferDst,
          .levelCount = view.levelCount,
          .faceCount = view.faceCount,
          .layerCount = view.layerCount};
}

}  // namespace

VkTexture::VkTexture(const Device& device, const TextureView& view)
    : image(device, shapeOf(device, view)) {
  const Buffer staging(device, vk::BufferUsageFlagBits::eTransferSrc, view.data);
  const Commands commands = device.beginCommands();
  for (std::uint32_t at = 0; at < view.imageCount() * view.levelCount; ++at) {
    const TextureLevel level = view.level(at % view.levelCount, at / view.levelCount);
    commands.copyBufferToImage(
        *staging.handle, *image.handle, vk::ImageLayout::eGeneral,
        vk::BufferImageCopy{
            .bufferOffset = static_cast<vk::DeviceSize>(level.data.data() - view.data.data()),
            .imageSubresource = {vk::ImageAspectFlagBits::eColor, at % view.levelCount,
                                 at / view.levelCount, 1},
            .imageExtent = {level.width, level.height, 1}});
  }
  device.finish(commands);
}

VkTexture::VkTexture(const Device& device, Size size)
    : image(device, {size, depthFormat, Usage::eSampled | Usage::eDepthStencilAttachment,
                     vk::ImageAspectFlagBits::eDepth}) {}

vk::raii::Sampler createSampler(const Device& device, Sampling sampling) {
  using Address = vk::SamplerAddressMode;
  static constexpr Address wraps[] = {Address::eRepeat, Address::eClampToEdge,
                                      Address::eMirroredRepeat};
  const Filters filters = filtersOf(sampling);
  const auto filterOf = [](bool isLinear) {
    return isLinear ? vk::Filter::eLinear : vk::Filter::eNearest;
  };
  return device.logical.createSampler({.magFilter = filterOf(filters.magnifiesLinearly),
                                       .minFilter = filterOf(filters.minifiesLinearly),
                                       .mipmapMode = filters.blendsLevels
                                                         ? vk::SamplerMipmapMode::eLinear
                                                         : vk::SamplerMipmapMode::eNearest,
                                       .addressModeU = wraps[static_cast<int>(sampling.wrapU)],
                                       .addressModeV = wraps[static_cast<int>(sampling.wrapV)],
                                       .maxLod = filters.lastLevel});
}

}  // namespace kiln::render::vulkan
