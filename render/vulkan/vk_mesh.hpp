#pragma once

#include "render/vulkan/device.hpp"

namespace kiln::render::vulkan {

class VkMesh final : public Mesh {
 public:
  VkMesh(const Device& device, const MeshView& view)
      : Mesh(view),
        layout(view.layout),
        vertexSize(view.vertexSize),
        vertices_(device, vk::BufferUsageFlagBits::eVertexBuffer, view.vertices),
        indices_(device, vk::BufferUsageFlagBits::eIndexBuffer, view.indices),
        indexType_(view.indexSize == 2 ? vk::IndexType::eUint16 : vk::IndexType::eUint32) {}

  void draw(const Commands& commands, IndexRange range) const {
    commands.bindVertexBuffers(0, *vertices_.handle, {0});
    commands.bindIndexBuffer(*indices_.handle, 0, indexType_);
    commands.drawIndexed(range.count, 1, range.first, 0, 0);
  }

  const VertexLayout layout;
  const std::uint32_t vertexSize;

 private:
  Buffer vertices_;
  Buffer indices_;
  vk::IndexType indexType_;
};

}  // namespace kiln::render::vulkan
