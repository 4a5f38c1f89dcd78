#include <algorithm>
#include <cstring>
#include <optional>

#include "render/back_ends.hpp"
#include "render/bindings.hpp"
#include "render/vulkan/frame_memory.hpp"
#include "render/vulkan/swap_chain.hpp"
#include "render/vulkan/vk_compute.hpp"
#include "render/vulkan/vk_effect.hpp"
#include "render/vulkan/vk_texture.hpp"

namespace kiln::render::vulkan {
namespace {

using Aspect = vk::ImageAspectFlagBits;
using Usage = vk::ImageUsageFlagBits;

// Every device has one of these two formats for depth and stencil.
Attachments frameAttachmentsFor(const Device& device) {
  const bool has24Bits = static_cast<bool>(
      device.gpu.getFormatProperties(vk::Format::eD24UnormS8Uint).optimalTilingFeatures &
      vk::FormatFeatureFlagBits::eDepthStencilAttachment);
  const vk::Format depth = has24Bits ? vk::Format::eD24UnormS8Uint : vk::Format::eD32SfloatS8Uint;
  return {vk::Format::eR8G8B8A8Unorm, depth, depth,
          static_cast<vk::SampleCountFlagBits>(samplesPerPixel)};
}

struct Frame {
  Frame(const Device& device, Size size, const Attachments& formats)
      : samples(device,
                {size, formats.color, Usage::eColorAttachment, Aspect::eColor, 1, formats.samples}),
        depth(device, {size, formats.depth, Usage::eDepthStencilAttachment,
                       Aspect::eDepth | Aspect::eStencil, 1, formats.samples}),
        resolved(device, {size, formats.color, Usage::eColorAttachment | Usage::eTransferSrc}) {}

  DeviceImage samples;
  DeviceImage depth;
  DeviceImage resolved;
};

vk::RenderingAttachmentInfo clearing(const DeviceImage& image, vk::ClearValue value) {
  return {.imageView = *image.view,
          .imageLayout = vk::ImageLayout::eGeneral,
          .loadOp = vk::AttachmentLoadOp::eClear,
          .clearValue = value};
}

vk::RenderingAttachmentInfo clearingToFar(const DeviceImage& image) {
  return clearing(image, {.depthStencil = {1, 0}});
}

class VkRenderer final : public Renderer {
 public:
  VkRenderer(const char* title, Size size)
      : offscreenSize_(size),
        window_(title != nullptr ? std::make_unique<VulkanWindow>(title, size) : nullptr),
        device_(window_ ? window_->extensions() : std::vector<const char*>()) {
    if (window_) swapChain_.emplace(device_, *window_);
  }

  Target target() const override { return Target::Vulkan; }
  Size size() const override { return atLeastOnePixel(window_ ? window_->size() : offscreenSize_); }

  std::unique_ptr<Mesh> createMesh(const MeshView& view) override {
    return std::make_unique<VkMesh>(device_, view);
  }

  std::unique_ptr<Effect> createEffect(const EffectParts& parts) override {
    return std::make_unique<VkEffect>(device_, parts);
  }

  std::unique_ptr<Texture> createTexture(const TextureView& view) override {
    return std::make_unique<VkTexture>(device_, view);
  }

  std::unique_ptr<Texture> createDepthTexture(Size size) override {
    return std::make_unique<VkTexture>(device_, size);
  }

  void beginDepthPass(const Texture& depthTexture) override {
    const DeviceImage& image = static_cast<const VkTexture&>(depthTexture).image;
    const vk::RenderingAttachmentInfo depth = clearingToFar(image);
    beginPass(image.size, {.depth = VkTexture::depthFormat}, {.pDepthAttachment = &depth});
  }

  void beginFrame() override {
    if (!frame_ || frame_->resolved.size != size())
      frame_.emplace(device_, size(), frameAttachments_);
    vk::RenderingAttachmentInfo color =
        clearing(frame_->samples, {.color = {std::array{0.0F, 0.0F, 0.0F, 1.0F}}});
    color.resolveMode = vk::ResolveModeFlagBits::eAverage;
    color.resolveImageView = *frame_->resolved.view;
    color.resolveImageLayout = vk::ImageLayout::eGeneral;
    const vk::RenderingAttachmentInfo depth = clearingToFar(frame_->depth);
    beginPass(frame_->resolved.size, frameAttachments_,
              {.colorAttachmentCount = 1,
               .pColorAttachments = &color,
               .pDepthAttachment = &depth,
               .pStencilAttachment = &depth});
  }

  void setBlock(std::string_view name, Bytes bytes) override {
    const auto create = [&] { return std::make_unique<std::byte[]>(bytes.size()); };
    std::ranges::copy(bytes, blocks_.prepare(name, bytes.size(), create).get());
  }

  void setTexture(std::string_view name, const Texture& texture, Sampling sampling) override {
    textures_.set(name, {samplerFor(sampling), *static_cast<const VkTexture&>(texture).image.view,
                         vk::ImageLayout::eGeneral});
  }

  void draw(const Mesh& mesh, const Effect& effect, IndexRange range) override {
    const auto& ownMesh = static_cast<const VkMesh&>(mesh);
    const auto& ownEffect = static_cast<const VkEffect&>(effect);
    commands_.bindPipeline(vk::PipelineBindPoint::eGraphics,
                           ownEffect.pipelineFor(ownMesh, attachments_));
    bindDescriptors(ownEffect);
    for (const auto& [name, start, end] : ownEffect.pushes()) {
      commands_.pushConstants<std::byte>(ownEffect.layout(), VkEffect::bothStages, start,
                                         {end - start, &blocks_.require(name, end)[start]});
    }
    ownMesh.draw(commands_, range);
  }

  std::vector<std::byte> compute(const ShaderView& shader, std::uint32_t groupCount,
                                 Bytes storage) override {
    return runCompute(device_, shader, groupCount, storage);
  }

  void present() override {
    finishPass();
    swapChain_.value().present(frame_->resolved);
  }

  Image readPixels() override {
    finishPass();
    const Size size = frame_->resolved.size;
    Image image{size, std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height)};
    const Buffer copy(device_, vk::BufferUsageFlagBits::eTransferDst, image.pixels.size());
    const Commands commands = device_.beginCommands();
    commands.copyImageToBuffer(
        *frame_->resolved.handle, vk::ImageLayout::eGeneral, *copy.handle,
        vk::BufferImageCopy{.imageSubresource = {Aspect::eColor, 0, 0, 1},
                            .imageExtent = {extentOf(size).width, extentOf(size).height, 1}});
    device_.finish(commands);
    std::memcpy(image.pixels.data(), copy.bytes.data(), image.pixels.size());
    return image;
  }

 private:
  void beginPass(Size size, const Attachments& attachments, vk::RenderingInfo pass) {
    finishPass();
    attachments_ = attachments;
    pass.renderArea.extent = extentOf(size);
    pass.layerCount = 1;
    commands_ = device_.beginCommands();
    commands_.beginRendering(pass);
    commands_.setScissor(0, pass.renderArea);
    commands_.setViewport(0, vk::Viewport{0, 0, static_cast<float>(size.width),
                                          static_cast<float>(size.height), 0, 1});
    setTargetBlock(size);
  }

  void finishPass() {
    if (!*commands_) return;
    commands_.endRendering();
    device_.finish(commands_);
    commands_.clear();
    memory_.reset();
  }

  vk::Sampler samplerFor(Sampling sampling) {
    const std::uint32_t key = keyOf(sampling);
    if (!samplers_.contains(key)) samplers_.emplace(key, createSampler(device_, sampling));
    return *samplers_.at(key);
  }

  void bindDescriptors(const VkEffect& effect) {
    std::vector<vk::DescriptorSet> sets;
    for (const auto& layout : effect.setLayouts()) sets.push_back(memory_.newSet(*layout));
    for (const auto& [name, type, set, binding, size] : effect.descriptors()) {
      vk::DescriptorBufferInfo buffer;
      vk::DescriptorImageInfo image;
      if (type == vk::DescriptorType::eUniformBuffer) {
        buffer = memory_.copyOf({blocks_.require(name, size).get(), size});
      } else {
        image = type == vk::DescriptorType::eSampler ? vk::DescriptorImageInfo{samplerFor({})}
                                                     : textures_.require(name);
      }
      device_.logical.updateDescriptorSets(vk::WriteDescriptorSet{.dstSet = sets[set],
                                                                  .dstBinding = binding,
                                                                  .descriptorCount = 1,
                                                                  .descriptorType = type,
                                                                  .pImageInfo = &image,
                                                                  .pBufferInfo = &buffer},
                                           {});
    }
    if (!sets.empty())
      commands_.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, effect.layout(), 0, sets, {});
  }

  Size offscreenSize_;
  std::unique_ptr<VulkanWindow> window_;
  Device device_;
  std::optional<SwapChain> swapChain_;
  const Attachments frameAttachments_ = frameAttachmentsFor(device_);
  std::optional<Frame> frame_;
  FrameMemory memory_{device_};
  BlockBuffers<std::unique_ptr<std::byte[]>> blocks_;
  std::map<std::uint32_t, vk::raii::Sampler> samplers_;
  TextureBindings<vk::DescriptorImageInfo> textures_;
  Commands commands_ = nullptr;  // They are null between passes.
  Attachments attachments_;      // Those of the pass that is being recorded.
};

}  // namespace

std::unique_ptr<Renderer> createRenderer(const char* title, Size size, Target /*target*/) {
  return std::make_unique<VkRenderer>(title, size);
}

}  // namespace kiln::render::vulkan
