#include "render/vulkan/vk_effect.hpp"

#include <algorithm>

#include "render/bindings.hpp"
#include "render/vulkan/vk_state.hpp"

namespace kiln::render::vulkan {
namespace {

vk::Format formatOf(AttributeFormat format) {
  switch (format) {
    case AttributeFormat::Float2: return vk::Format::eR32G32Sfloat;
    case AttributeFormat::Float3: return vk::Format::eR32G32B32Sfloat;
    case AttributeFormat::Float4: return vk::Format::eR32G32B32A32Sfloat;
    case AttributeFormat::Unorm8x4: return vk::Format::eR8G8B8A8Unorm;
    case AttributeFormat::Snorm8x4: return vk::Format::eR8G8B8A8Snorm;
    case AttributeFormat::Uint8x4: return vk::Format::eR8G8B8A8Uint;
    case AttributeFormat::Unorm16x2: return vk::Format::eR16G16Unorm;
    case AttributeFormat::Unorm16x4: return vk::Format::eR16G16B16A16Unorm;
    case AttributeFormat::Uint16x4: return vk::Format::eR16G16B16A16Uint;
  }
  return vk::Format::eUndefined;
}

vk::DescriptorType descriptorTypeOf(const ShaderResource& resource) {
  if (resource.count == 1) {
    if (resource.kind == ResourceKind::Block) return vk::DescriptorType::eUniformBuffer;
    if (resource.kind == ResourceKind::Texture) return vk::DescriptorType::eCombinedImageSampler;
    if (resource.kind == ResourceKind::Sampler) return vk::DescriptorType::eSampler;
  }
  throw std::runtime_error("this renderer binds no storage and no arrays, such as " +
                           std::string(resource.name));
}

std::uint32_t countOf(const auto& list) { return static_cast<std::uint32_t>(std::size(list)); }

}  // namespace

VkEffect::VkEffect(const Device& device, const EffectParts& parts)
    : device_(device), state_(parts.state) {
  for (const ShaderView* shader : {&parts.vertexShader, &parts.fragmentShader}) {
    if (shader->code.empty()) continue;
    modules_.push_back(device.createModule(shader->code));
    const ShaderReflection& lists = shader->reflection;
    for (const auto& list : {lists.blocks, lists.textures, lists.others}) {
      for (const ShaderResource resource : list) addResource(resource);
    }
  }
  // With no fragment shader, the colour that Vulkan would write is undefined.
  if (parts.fragmentShader.code.empty()) state_.colorMask = 0;
  for (const ShaderVariable input : parts.vertexShader.reflection.inputs)
    inputs_.emplace_back(requireSemantic(input), input.location);
  createLayouts();
}

void VkEffect::addResource(const ShaderResource& resource) {
  if (resource.kind == ResourceKind::PushConstants)
    return pushes_.push_back(
        {std::string(resource.name), resource.members[0].offset, resource.size});
  const auto known = std::ranges::find_if(descriptors_, [&](const Descriptor& it) {
    return it.set == resource.set && it.binding == resource.binding;
  });
  if (known != descriptors_.end()) {
    known->size = std::max(known->size, resource.size);
  } else {
    descriptors_.push_back({std::string(resource.name), descriptorTypeOf(resource), resource.set,
                            resource.binding, resource.size});
  }
}

void VkEffect::createLayouts() {
  std::vector<std::vector<vk::DescriptorSetLayoutBinding>> sets;
  for (const Descriptor& it : descriptors_) {
    sets.resize(std::max<std::size_t>(sets.size(), it.set + 1));
    sets[it.set].push_back({it.binding, it.type, 1, bothStages});
  }
  std::vector<vk::DescriptorSetLayout> handles;
  for (const auto& bindings : sets) {
    setLayouts_.push_back(device_.logical.createDescriptorSetLayout(
        {.bindingCount = countOf(bindings), .pBindings = bindings.data()}));
    handles.push_back(*setLayouts_.back());
  }
  vk::PushConstantRange pushed{bothStages};
  for (const Push& push : pushes_) pushed.size = std::max(pushed.size, push.end);
  if (pushed.size > device_.gpu.getProperties().limits.maxPushConstantsSize)
    throw std::runtime_error("the effect has more push constants than the Vulkan device takes");
  layout_ =
      device_.logical.createPipelineLayout({.setLayoutCount = countOf(handles),
                                            .pSetLayouts = handles.data(),
                                            .pushConstantRangeCount = pushes_.empty() ? 0U : 1U,
                                            .pPushConstantRanges = &pushed});
}

vk::Pipeline VkEffect::pipelineFor(const VkMesh& mesh, const Attachments& attachments) const {
  Inputs inputs;
  std::vector<std::uint32_t> key{mesh.vertexSize, static_cast<std::uint32_t>(attachments.color)};
  for (const auto& [semantic, location] : inputs_) {
    const Attribute& attribute = requireAttribute(mesh.layout, semantic);
    inputs.push_back({location, 0, formatOf(attribute.format), attribute.offset});
    key.insert(key.end(), {static_cast<std::uint32_t>(attribute.format), attribute.offset});
  }
  if (!pipelines_.contains(key))
    pipelines_.emplace(key, createPipeline(inputs, mesh.vertexSize, attachments));
  return *pipelines_.at(key);
}

vk::raii::Pipeline VkEffect::createPipeline(const Inputs& inputs, std::uint32_t vertexSize,
                                            const Attachments& attachments) const {
  const vk::PipelineShaderStageCreateInfo stages[] = {
      {.stage = vk::ShaderStageFlagBits::eVertex, .module = *modules_.front(), .pName = "main"},
      {.stage = vk::ShaderStageFlagBits::eFragment, .module = *modules_.back(), .pName = "main"}};
  const vk::VertexInputBindingDescription buffer{0, vertexSize};
  const vk::PipelineVertexInputStateCreateInfo vertices{
      .vertexBindingDescriptionCount = 1,
      .pVertexBindingDescriptions = &buffer,
      .vertexAttributeDescriptionCount = countOf(inputs),
      .pVertexAttributeDescriptions = inputs.data()};
  const vk::PipelineInputAssemblyStateCreateInfo assembly{.topology =
                                                              vk::PrimitiveTopology::eTriangleList};
  const vk::PipelineViewportStateCreateInfo viewport{.viewportCount = 1, .scissorCount = 1};
  const vk::DynamicState changing[] = {vk::DynamicState::eViewport, vk::DynamicState::eScissor};
  const vk::PipelineDynamicStateCreateInfo dynamic{.dynamicStateCount = countOf(changing),
                                                   .pDynamicStates = changing};
  if (state_.wireframe && !device_.gpu.getFeatures().fillModeNonSolid)
    throw std::runtime_error("the Vulkan device cannot draw wireframe");
  const auto rasterizer = rasterizerOf(state_);
  const auto depth = depthAndStencilOf(state_);
  const auto blend = blendOf(state_);
  const vk::PipelineMultisampleStateCreateInfo samples{
      .rasterizationSamples = attachments.samples, .alphaToCoverageEnable = state_.alphaToCoverage};
  const std::uint32_t colorCount = attachments.color == vk::Format::eUndefined ? 0 : 1;
  const vk::PipelineColorBlendStateCreateInfo colors{.attachmentCount = colorCount,
                                                     .pAttachments = &blend};
  const vk::PipelineRenderingCreateInfo formats{.colorAttachmentCount = colorCount,
                                                .pColorAttachmentFormats = &attachments.color,
                                                .depthAttachmentFormat = attachments.depth,
                                                .stencilAttachmentFormat = attachments.stencil};
  return device_.logical.createGraphicsPipeline(nullptr, {.pNext = &formats,
                                                          .stageCount = countOf(modules_),
                                                          .pStages = stages,
                                                          .pVertexInputState = &vertices,
                                                          .pInputAssemblyState = &assembly,
                                                          .pViewportState = &viewport,
                                                          .pRasterizationState = &rasterizer,
                                                          .pMultisampleState = &samples,
                                                          .pDepthStencilState = &depth,
                                                          .pColorBlendState = &colors,
                                                          .pDynamicState = &dynamic,
                                                          .layout = *layout_});
}

}  // namespace kiln::render::vulkan
