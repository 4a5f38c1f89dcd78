#include "render/vulkan/device.hpp"

#include <algorithm>
#include <stdexcept>

namespace kiln::render::vulkan {
namespace {

using Access = vk::AccessFlagBits;
using PipelineStage = vk::PipelineStageFlagBits;

constexpr vk::AccessFlags anyAccess = Access::eMemoryRead | Access::eMemoryWrite;

vk::raii::Instance createInstance(const vk::raii::Context& loader,
                                  const std::vector<const char*>& extensions) {
  const vk::ApplicationInfo application{.apiVersion = VK_API_VERSION_1_3};
  return loader.createInstance(
      {.pApplicationInfo = &application,
       .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
       .ppEnabledExtensionNames = extensions.data()});
}

// A software renderer is the last choice.
vk::raii::PhysicalDevice chooseGpu(const vk::raii::Instance& instance) {
  std::vector<vk::raii::PhysicalDevice> all = instance.enumeratePhysicalDevices();
  std::erase_if(all,
                [](const auto& it) { return it.getProperties().apiVersion < VK_API_VERSION_1_3; });
  if (all.empty()) throw std::runtime_error("no device has Vulkan 1.3");
  return std::move(*std::ranges::min_element(all, {}, [](const auto& it) {
    return it.getProperties().deviceType == vk::PhysicalDeviceType::eCpu;
  }));
}

std::uint32_t findDrawingQueue(const vk::raii::PhysicalDevice& gpu) {
  const std::vector<vk::QueueFamilyProperties> families = gpu.getQueueFamilyProperties();
  for (std::uint32_t number = 0; number < families.size(); ++number) {
    if (families[number].queueFlags & vk::QueueFlagBits::eGraphics) return number;
  }
  throw std::runtime_error("the Vulkan device cannot draw");
}

// It turns on each optional feature that the device has, since any shader or state may need one.
vk::raii::Device openDevice(const vk::raii::PhysicalDevice& gpu, std::uint32_t family,
                            bool presents) {
  const float priority = 1;
  const vk::DeviceQueueCreateInfo queue{
      .queueFamilyIndex = family, .queueCount = 1, .pQueuePriorities = &priority};
  const auto features =
      gpu.getFeatures2<vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan11Features,
                       vk::PhysicalDeviceVulkan12Features, vk::PhysicalDeviceVulkan13Features>();
  const char* const swapChain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  return gpu.createDevice({.pNext = &features.get<vk::PhysicalDeviceFeatures2>(),
                           .queueCreateInfoCount = 1,
                           .pQueueCreateInfos = &queue,
                           .enabledExtensionCount = presents ? 1U : 0U,
                           .ppEnabledExtensionNames = &swapChain});
}

vk::ImageViewType viewTypeOf(const ImageShape& shape) {
  if (shape.layerCount > 1)
    return shape.faceCount == 6 ? vk::ImageViewType::eCubeArray : vk::ImageViewType::e2DArray;
  return shape.faceCount == 6 ? vk::ImageViewType::eCube : vk::ImageViewType::e2D;
}

vk::ImageSubresourceRange wholeImage(vk::ImageAspectFlags aspects) {
  return {aspects, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};
}

}  // namespace

Device::Device(const std::vector<const char*>& windowExtensions)
    : instance(createInstance(loader, windowExtensions)),
      gpu(chooseGpu(instance)),
      queueFamily(findDrawingQueue(gpu)),
      logical(openDevice(gpu, queueFamily, !windowExtensions.empty())),
      queue(logical, queueFamily, 0),
      commandPool(logical.createCommandPool({.queueFamilyIndex = queueFamily})) {}

vk::raii::DeviceMemory Device::allocate(const vk::MemoryRequirements& needs,
                                        vk::MemoryPropertyFlags properties) const {
  const vk::PhysicalDeviceMemoryProperties kinds = gpu.getMemoryProperties();
  for (std::uint32_t kind = 0; kind < kinds.memoryTypeCount; ++kind) {
    if ((needs.memoryTypeBits >> kind & 1) != 0 &&
        (kinds.memoryTypes[kind].propertyFlags & properties) == properties)
      return logical.allocateMemory({.allocationSize = needs.size, .memoryTypeIndex = kind});
  }
  throw std::runtime_error("the Vulkan device has no memory of the kind needed");
}

vk::raii::ShaderModule Device::createModule(Bytes spirv) const {
  std::vector<std::uint32_t> words(spirv.size() / 4);  // The file's bytes need not be aligned.
  std::memcpy(words.data(), spirv.data(), words.size() * 4);
  return logical.createShaderModule({.codeSize = words.size() * 4, .pCode = words.data()});
}

Commands Device::beginCommands() const {
  Commands commands = std::move(
      logical.allocateCommandBuffers({.commandPool = *commandPool, .commandBufferCount = 1})[0]);
  commands.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
  addBarrier(commands);
  return commands;
}

void Device::finish(const Commands& commands) const {
  addBarrier(commands);
  commands.end();
  queue.submit(vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &*commands});
  queue.waitIdle();
}

Buffer::Buffer(const Device& device, vk::BufferUsageFlags usage, std::size_t size)
    : handle(device.logical.createBuffer({.size = std::max<std::size_t>(size, 1), .usage = usage})),
      memory(device.allocate(
          handle.getMemoryRequirements(),
          vk::MemoryPropertyFlagBits::eHostVisible | vk::MemoryPropertyFlagBits::eHostCoherent)),
      bytes(static_cast<std::byte*>(memory.mapMemory(0, VK_WHOLE_SIZE)), size) {
  handle.bindMemory(*memory, 0);
}

Buffer::Buffer(const Device& device, vk::BufferUsageFlags usage, Bytes contents)
    : Buffer(device, usage, contents.size()) {
  std::ranges::copy(contents, bytes.begin());
}

DeviceImage::DeviceImage(const Device& device, const ImageShape& shape)
    : size(shape.size),
      handle(device.logical.createImage({.flags = shape.faceCount == 6
                                                      ? vk::ImageCreateFlagBits::eCubeCompatible
                                                      : vk::ImageCreateFlags(),
                                         .imageType = vk::ImageType::e2D,
                                         .format = shape.format,
                                         .extent = {extentOf(size).width, extentOf(size).height, 1},
                                         .mipLevels = shape.levelCount,
                                         .arrayLayers = shape.faceCount * shape.layerCount,
                                         .samples = shape.samples,
                                         .usage = shape.usage})),
      memory(device.allocate(handle.getMemoryRequirements(),
                             vk::MemoryPropertyFlagBits::eDeviceLocal)) {
  handle.bindMemory(*memory, 0);
  if (viewTypeOf(shape) == vk::ImageViewType::eCubeArray &&
      !device.gpu.getFeatures().imageCubeArray)
    throw std::runtime_error("the Vulkan device has no arrays of cubes");
  view = device.logical.createImageView({.image = *handle,
                                         .viewType = viewTypeOf(shape),
                                         .format = shape.format,
                                         .subresourceRange = wholeImage(shape.aspects)});
  const Commands commands = device.beginCommands();
  changeLayout(commands, *handle, shape.aspects, vk::ImageLayout::eUndefined,
               vk::ImageLayout::eGeneral);
  device.finish(commands);
}

void addBarrier(const Commands& commands) {
  commands.pipelineBarrier(
      PipelineStage::eAllCommands, PipelineStage::eAllCommands | PipelineStage::eHost, {},
      vk::MemoryBarrier{.srcAccessMask = anyAccess, .dstAccessMask = anyAccess}, {}, {});
}

void changeLayout(const Commands& commands, vk::Image image, vk::ImageAspectFlags aspects,
                  vk::ImageLayout from, vk::ImageLayout to) {
  commands.pipelineBarrier(PipelineStage::eAllCommands, PipelineStage::eAllCommands, {}, {}, {},
                           vk::ImageMemoryBarrier{.srcAccessMask = anyAccess,
                                                  .dstAccessMask = anyAccess,
                                                  .oldLayout = from,
                                                  .newLayout = to,
                                                  .image = image,
                                                  .subresourceRange = wholeImage(aspects)});
}

}  // namespace kiln::render::vulkan
