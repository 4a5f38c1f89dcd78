// The Vulkan back end. It is written to be read, and not for speed: each frame is one command
// buffer that is waited for, and each image stays in the general layout.
#pragma once

#include <functional>
#include <vector>

#define VULKAN_HPP_NO_CONSTRUCTORS
#define VULKAN_HPP_NO_SMART_HANDLE
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#define VULKAN_HPP_NO_STRUCT_SETTERS
#include <vulkan/vulkan_raii.hpp>

#include "render/renderer.hpp"

namespace kiln::render::vulkan {

using Commands = vk::raii::CommandBuffer;

// A device with Vulkan 1.3, and its one queue. The loader is opened here, so a program that draws
// with another API runs without it.
class Device {
 public:
  // `windowExtensions` are those that SDL needs of the instance, and none for drawing offscreen.
  explicit Device(const std::vector<const char*>& windowExtensions);

  vk::raii::DeviceMemory allocate(const vk::MemoryRequirements& needs,
                                  vk::MemoryPropertyFlags properties) const;
  vk::raii::ShaderModule createModule(Bytes spirv) const;
  Commands beginCommands() const;
  // Runs the commands, and waits until they are done.
  void finish(const Commands& commands) const;

  vk::raii::Context loader;
  vk::raii::Instance instance;
  vk::raii::PhysicalDevice gpu;
  std::uint32_t queueFamily;
  vk::raii::Device logical;
  vk::raii::Queue queue;
  vk::raii::CommandPool commandPool;
};

// A buffer that the processor reads and writes through `bytes`.
struct Buffer {
  Buffer(const Device& device, vk::BufferUsageFlags usage, std::size_t size);
  Buffer(const Device& device, vk::BufferUsageFlags usage, Bytes contents);

  vk::raii::Buffer handle;
  vk::raii::DeviceMemory memory;
  std::span<std::byte> bytes;
};

struct ImageShape {
  Size size;
  vk::Format format;
  vk::ImageUsageFlags usage;
  vk::ImageAspectFlags aspects = vk::ImageAspectFlagBits::eColor;
  std::uint32_t levelCount = 1;
  vk::SampleCountFlagBits samples = vk::SampleCountFlagBits::e1;
  std::uint32_t faceCount = 1;
  std::uint32_t layerCount = 1;
};

struct DeviceImage {
  DeviceImage(const Device& device, const ImageShape& shape);

  Size size;
  vk::raii::Image handle;
  vk::raii::DeviceMemory memory;
  vk::raii::ImageView view = nullptr;
};

inline vk::Extent2D extentOf(Size size) {
  return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height)};
}

// Makes the commands that follow, and the processor, see all that the earlier ones wrote.
void addBarrier(const Commands& commands);
void changeLayout(const Commands& commands, vk::Image image, vk::ImageAspectFlags aspects,
                  vk::ImageLayout from, vk::ImageLayout to);

}  // namespace kiln::render::vulkan
