#pragma once

#include <map>
#include <string>

#include "render/vulkan/vk_mesh.hpp"

namespace kiln::render::vulkan {

// The attachments that a pipeline draws to. A depth pass has no colour and no stencil.
struct Attachments {
  vk::Format color = vk::Format::eUndefined;
  vk::Format depth = vk::Format::eUndefined;
  vk::Format stencil = vk::Format::eUndefined;
  vk::SampleCountFlagBits samples = vk::SampleCountFlagBits::e1;
};

// All of its layouts come from the shaders' reflection.
class VkEffect final : public Effect {
 public:
  struct Descriptor {
    std::string name;
    vk::DescriptorType type;
    std::uint32_t set;
    std::uint32_t binding;
    std::uint32_t size;  // The bytes of a block.
  };

  // One stage's push constants, which are the bytes from `start` to `end` of the block `name`.
  struct Push {
    std::string name;
    std::uint32_t start;
    std::uint32_t end;
  };

  static constexpr vk::ShaderStageFlags bothStages =
      vk::ShaderStageFlagBits::eVertex | vk::ShaderStageFlagBits::eFragment;

  VkEffect(const Device& device, const EffectParts& parts);

  // Vulkan needs a pipeline for each vertex layout and pass. Each is made when it is first needed.
  vk::Pipeline pipelineFor(const VkMesh& mesh, const Attachments& attachments) const;
  vk::PipelineLayout layout() const { return *layout_; }
  std::span<const vk::raii::DescriptorSetLayout> setLayouts() const { return setLayouts_; }
  std::span<const Descriptor> descriptors() const { return descriptors_; }
  std::span<const Push> pushes() const { return pushes_; }

 private:
  using Inputs = std::vector<vk::VertexInputAttributeDescription>;

  void addResource(const ShaderResource& resource);
  void createLayouts();
  vk::raii::Pipeline createPipeline(const Inputs& inputs, std::uint32_t vertexSize,
                                    const Attachments& attachments) const;

  const Device& device_;
  RenderState state_;
  std::vector<vk::raii::ShaderModule> modules_;             // The vertex shader comes first.
  std::vector<std::pair<Semantic, std::uint32_t>> inputs_;  // Each attribute, with its location.
  std::vector<Descriptor> descriptors_;
  std::vector<Push> pushes_;
  std::vector<vk::raii::DescriptorSetLayout> setLayouts_;
  vk::raii::PipelineLayout layout_ = nullptr;
  mutable std::map<std::vector<std::uint32_t>, vk::raii::Pipeline> pipelines_;
};

}  // namespace kiln::render::vulkan
