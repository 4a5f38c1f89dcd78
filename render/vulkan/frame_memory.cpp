#include "render/vulkan/frame_memory.hpp"

#include <algorithm>
#include <stdexcept>

namespace kiln::render::vulkan {
namespace {

constexpr std::uint32_t setsInPool = 256;
constexpr std::uint32_t descriptorsOfOneType = 16 * setsInPool;
constexpr std::size_t pageSize = 1 << 20;

std::size_t roundUp(std::size_t size, std::size_t step) { return (size + step - 1) / step * step; }

}  // namespace

FrameMemory::FrameMemory(const Device& device)
    : device_(device),
      alignment_(device.gpu.getProperties().limits.minUniformBufferOffsetAlignment) {}

vk::DescriptorSet FrameMemory::newSet(vk::DescriptorSetLayout layout) {
  const std::size_t pool = setCount_++ / setsInPool;
  if (pool == pools_.size()) {
    const vk::DescriptorPoolSize sizes[] = {
        {vk::DescriptorType::eUniformBuffer, descriptorsOfOneType},
        {vk::DescriptorType::eCombinedImageSampler, descriptorsOfOneType},
        {vk::DescriptorType::eSampler, descriptorsOfOneType}};
    pools_.push_back(device_.logical.createDescriptorPool(
        {.maxSets = setsInPool, .poolSizeCount = std::size(sizes), .pPoolSizes = sizes}));
  }
  // The pool owns the set.
  return device_.logical
      .allocateDescriptorSets(
          {.descriptorPool = *pools_[pool], .descriptorSetCount = 1, .pSetLayouts = &layout})[0]
      .release();
}

vk::DescriptorBufferInfo FrameMemory::copyOf(Bytes block) {
  if (block.size() > pageSize) throw std::runtime_error("a uniform block is too large");
  if (byteCount_ % pageSize + block.size() > pageSize) byteCount_ = roundUp(byteCount_, pageSize);
  const std::size_t page = byteCount_ / pageSize;
  const std::size_t offset = byteCount_ % pageSize;
  if (page == pages_.size())
    pages_.emplace_back(device_, vk::BufferUsageFlagBits::eUniformBuffer, pageSize);
  std::ranges::copy(block, &pages_[page].bytes[offset]);
  byteCount_ += roundUp(block.size(), alignment_);
  return {*pages_[page].handle, offset, block.size()};
}

void FrameMemory::reset() {
  for (const vk::raii::DescriptorPool& pool : pools_) pool.reset();
  setCount_ = byteCount_ = 0;
}

}  // namespace kiln::render::vulkan
