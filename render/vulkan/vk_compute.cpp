#include "render/vulkan/vk_compute.hpp"

#include "render/bindings.hpp"

namespace kiln::render::vulkan {

std::vector<std::byte> runCompute(const Device& device, const ShaderView& shader,
                                  std::uint32_t groupCount, Bytes storage) {
  const vk::raii::Device& logical = device.logical;
  const vk::DescriptorSetLayoutBinding slot{bindingOfOnlyStorage(shader),
                                            vk::DescriptorType::eStorageBuffer, 1,
                                            vk::ShaderStageFlagBits::eCompute};
  const auto setLayout = logical.createDescriptorSetLayout({.bindingCount = 1, .pBindings = &slot});
  const auto layout =
      logical.createPipelineLayout({.setLayoutCount = 1, .pSetLayouts = &*setLayout});
  const auto module = device.createModule(shader.code);
  const auto pipeline = logical.createComputePipeline(
      nullptr,
      {.stage = {.stage = vk::ShaderStageFlagBits::eCompute, .module = *module, .pName = "main"},
       .layout = *layout});

  const vk::DescriptorPoolSize room{slot.descriptorType, 1};
  const auto pool =
      logical.createDescriptorPool({.maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &room});
  const vk::DescriptorSet set =
      logical
          .allocateDescriptorSets(
              {.descriptorPool = *pool, .descriptorSetCount = 1, .pSetLayouts = &*setLayout})[0]
          .release();
  const Buffer buffer(device, vk::BufferUsageFlagBits::eStorageBuffer, storage);
  const vk::DescriptorBufferInfo whole{*buffer.handle, 0, VK_WHOLE_SIZE};
  logical.updateDescriptorSets(vk::WriteDescriptorSet{.dstSet = set,
                                                      .dstBinding = slot.binding,
                                                      .descriptorCount = 1,
                                                      .descriptorType = slot.descriptorType,
                                                      .pBufferInfo = &whole},
                               {});

  const Commands commands = device.beginCommands();
  commands.bindPipeline(vk::PipelineBindPoint::eCompute, *pipeline);
  commands.bindDescriptorSets(vk::PipelineBindPoint::eCompute, *layout, 0, set, {});
  commands.dispatch(groupCount, 1, 1);
  device.finish(commands);
  return {buffer.bytes.begin(), buffer.bytes.end()};
}

}  // namespace kiln::render::vulkan
