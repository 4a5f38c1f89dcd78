#pragma once

#include "render/vulkan/device.hpp"
#include "render/window.hpp"

namespace kiln::render::vulkan {

// The window comes before the device, since it says which extensions the instance needs.
class VulkanWindow {
 public:
  VulkanWindow(const char* title, Size size);

  std::vector<const char*> extensions() const;
  Size size() const;
  vk::raii::SurfaceKHR createSurface(const Device& device) const;

 private:
  Video video_;
  Window window_;
};

class SwapChain {
 public:
  SwapChain(const Device& device, const VulkanWindow& window);

  // Copies a finished picture to the window. One that comes while the window changes is dropped.
  void present(const DeviceImage& picture);

 private:
  void resize(Size size);
  void show(const DeviceImage& picture) const;

  const Device& device_;
  vk::raii::SurfaceKHR surface_;
  vk::raii::Fence acquired_;
  vk::raii::SwapchainKHR chain_ = nullptr;
  std::vector<vk::Image> images_;
  Size requestedSize_;  // It is zero while the chain is out of date.
  vk::Extent2D extent_;
};

}  // namespace kiln::render::vulkan
