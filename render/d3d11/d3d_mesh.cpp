#include "render/d3d11/d3d_mesh.hpp"

namespace kiln::render::d3d11 {

D3dMesh::D3dMesh(ID3D11Device& device, const MeshView& view)
    : Mesh(view),
      layout_(view.layout),
      vertexSize_(view.vertexSize),
      indexFormat_(view.indexSize == 2 ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT),
      vertices_(
          createBuffer(device, D3D11_BIND_VERTEX_BUFFER, D3D11_USAGE_IMMUTABLE, view.vertices)),
      indices_(createBuffer(device, D3D11_BIND_INDEX_BUFFER, D3D11_USAGE_IMMUTABLE, view.indices)) {
}

void D3dMesh::draw(ID3D11DeviceContext& context, IndexRange range) const {
  const UINT start = 0;
  context.IASetVertexBuffers(0, 1, vertices_.GetAddressOf(), &vertexSize_, &start);
  context.IASetIndexBuffer(indices_.Get(), indexFormat_, 0);
  context.DrawIndexed(range.count, range.first, 0);
}

}  // namespace kiln::render::d3d11
