#include "render/vulkan/swap_chain.hpp"

#include <algorithm>
#include <stdexcept>

#include <SDL.h>
#include <SDL_vulkan.h>

namespace kiln::render::vulkan {
namespace {

// The shaders give encoded colours, so the window must not encode them again.
vk::SurfaceFormatKHR chooseFormat(const std::vector<vk::SurfaceFormatKHR>& formats) {
  for (const vk::SurfaceFormatKHR& it : formats) {
    if (it.format == vk::Format::eB8G8R8A8Unorm || it.format == vk::Format::eR8G8B8A8Unorm)
      return it;
  }
  throw std::runtime_error("the window takes no picture with eight bits to a channel");
}

std::array<vk::Offset3D, 2> cornersOf(vk::Extent2D extent) {
  return {vk::Offset3D{},
          vk::Offset3D{static_cast<int>(extent.width), static_cast<int>(extent.height), 1}};
}

}  // namespace

VulkanWindow::VulkanWindow(const char* title, Size size)
    : window_(openWindow(video_, title, size, SDL_WINDOW_VULKAN)) {}

std::vector<const char*> VulkanWindow::extensions() const {
  std::vector<const char*> names(16);
  auto count = static_cast<unsigned>(names.size());
  if (!SDL_Vulkan_GetInstanceExtensions(window_.get(), &count, names.data()))
    failInSdl("cannot start Vulkan");
  names.resize(count);
  return names;
}

Size VulkanWindow::size() const {
  Size size;
  SDL_Vulkan_GetDrawableSize(window_.get(), &size.width, &size.height);
  return size;
}

vk::raii::SurfaceKHR VulkanWindow::createSurface(const Device& device) const {
  VkSurfaceKHR surface = VK_NULL_HANDLE;
  if (!SDL_Vulkan_CreateSurface(window_.get(), *device.instance, &surface))
    failInSdl("cannot draw to the window");
  return {device.instance, surface};
}

SwapChain::SwapChain(const Device& device, const VulkanWindow& window)
    : device_(device),
      surface_(window.createSurface(device)),
      acquired_(device.logical.createFence({})) {
  if (!device.gpu.getSurfaceSupportKHR(device.queueFamily, *surface_))
    throw std::runtime_error("the Vulkan device cannot draw to the window");
}

void SwapChain::present(const DeviceImage& picture) {
  try {
    if (requestedSize_ != picture.size) resize(picture.size);
    if (*chain_) show(picture);
  } catch (const vk::OutOfDateKHRError&) {
    requestedSize_ = {};
  }
}

// A minimised window has no size, and gets no chain.
void SwapChain::resize(Size size) {
  chain_.clear();
  const vk::SurfaceCapabilitiesKHR allowed = device_.gpu.getSurfaceCapabilitiesKHR(*surface_);
  extent_ = vk::Extent2D{
      std::clamp(extentOf(size).width, allowed.minImageExtent.width, allowed.maxImageExtent.width),
      std::clamp(extentOf(size).height, allowed.minImageExtent.height,
                 allowed.maxImageExtent.height)};
  if (extent_.width == 0 || extent_.height == 0) return;
  const vk::SurfaceFormatKHR format = chooseFormat(device_.gpu.getSurfaceFormatsKHR(*surface_));
  chain_ = device_.logical.createSwapchainKHR({.surface = *surface_,
                                               .minImageCount = allowed.minImageCount,
                                               .imageFormat = format.format,
                                               .imageColorSpace = format.colorSpace,
                                               .imageExtent = extent_,
                                               .imageArrayLayers = 1,
                                               .imageUsage = vk::ImageUsageFlagBits::eTransferDst,
                                               .preTransform = allowed.currentTransform,
                                               .presentMode = vk::PresentModeKHR::eFifo,
                                               .clipped = true});
  images_ = chain_.getImages();
  requestedSize_ = size;
}

void SwapChain::show(const DeviceImage& picture) const {
  const auto [result, number] = chain_.acquireNextImage(UINT64_MAX, {}, *acquired_);
  // With no time limit it has only one result. The library throws each failure.
  std::ignore = device_.logical.waitForFences(*acquired_, true, UINT64_MAX);
  device_.logical.resetFences(*acquired_);

  using enum vk::ImageLayout;
  const vk::Image image = images_[number];
  const vk::ImageSubresourceLayers colors{vk::ImageAspectFlagBits::eColor, 0, 0, 1};
  const Commands commands = device_.beginCommands();
  changeLayout(commands, image, colors.aspectMask, eUndefined, eGeneral);
  commands.blitImage(
      *picture.handle, eGeneral, image, eGeneral,
      vk::ImageBlit{colors, cornersOf(extentOf(picture.size)), colors, cornersOf(extent_)},
      vk::Filter::eNearest);
  changeLayout(commands, image, colors.aspectMask, eGeneral, ePresentSrcKHR);
  device_.finish(commands);
  std::ignore = device_.queue.presentKHR(
      {.swapchainCount = 1, .pSwapchains = &*chain_, .pImageIndices = &number});
}

}  // namespace kiln::render::vulkan
