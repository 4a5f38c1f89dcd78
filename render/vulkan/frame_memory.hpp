#pragma once

#include "render/vulkan/device.hpp"

namespace kiln::render::vulkan {

// Gives out the descriptor sets and uniform bytes that one frame's draws need. It grows as it must.
class FrameMemory {
 public:
  explicit FrameMemory(const Device& device);

  vk::DescriptorSet newSet(vk::DescriptorSetLayout layout);
  vk::DescriptorBufferInfo copyOf(Bytes block);
  // Takes everything back. The frame must have been drawn.
  void reset();

 private:
  const Device& device_;
  std::size_t alignment_;
  std::vector<vk::raii::DescriptorPool> pools_;
  std::size_t setCount_ = 0;
  std::vector<Buffer> pages_;
  std::size_t byteCount_ = 0;  // The bytes given out, as if the pages were one after another.
};

}  // namespace kiln::render::vulkan
