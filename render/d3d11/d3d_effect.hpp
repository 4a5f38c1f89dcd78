#pragma once

#include <map>
#include <string>
#include <vector>

#include "render/d3d11/d3d_state.hpp"
#include "render/renderer.hpp"

namespace kiln::render::d3d11 {

class D3dEffect final : public Effect {
 public:
  struct Binding {
    Stage stage;
    std::string name;
    UINT slot;
    std::uint32_t size;
  };

  D3dEffect(ID3D11Device& device, const EffectParts& parts);

  // For meshes with this layout.
  void bind(ID3D11DeviceContext& context, const VertexLayout& layout) const;
  std::span<const Binding> blocks() const { return blocks_; }
  std::span<const Binding> textures() const { return textures_; }
  // Returns the samplers that HLSL declares apart from its textures.
  std::span<const Binding> samplers() const { return samplers_; }

 private:
  struct Input {
    std::string semantic;
    UINT index;
    Semantic attribute;
  };

  void findInputs(const ShaderReflection& vertexShader);
  ID3D11InputLayout* inputLayoutFor(const VertexLayout& layout) const;

  ID3D11Device& device_;
  std::vector<std::byte> vertexCode_;  // Each input layout is checked against it.
  std::vector<Input> inputs_;
  std::vector<Binding> blocks_;
  std::vector<Binding> textures_;
  std::vector<Binding> samplers_;
  ComPtr<ID3D11VertexShader> vertexShader_;
  ComPtr<ID3D11PixelShader> fragmentShader_;
  D3dState state_;
  // The input layouts made so far, by the format and offset of each input.
  mutable std::map<std::vector<std::pair<DXGI_FORMAT, UINT>>, ComPtr<ID3D11InputLayout>>
      inputLayouts_;
};

}  // namespace kiln::render::d3d11
