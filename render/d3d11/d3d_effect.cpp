#include "render/d3d11/d3d_effect.hpp"

#include "render/bindings.hpp"

namespace kiln::render::d3d11 {
namespace {

DXGI_FORMAT formatOf(AttributeFormat format) {
  switch (format) {
    case AttributeFormat::Float2: return DXGI_FORMAT_R32G32_FLOAT;
    case AttributeFormat::Float3: return DXGI_FORMAT_R32G32B32_FLOAT;
    case AttributeFormat::Float4: return DXGI_FORMAT_R32G32B32A32_FLOAT;
    case AttributeFormat::Unorm8x4: return DXGI_FORMAT_R8G8B8A8_UNORM;
    case AttributeFormat::Snorm8x4: return DXGI_FORMAT_R8G8B8A8_SNORM;
    case AttributeFormat::Uint8x4: return DXGI_FORMAT_R8G8B8A8_UINT;
    case AttributeFormat::Unorm16x2: return DXGI_FORMAT_R16G16_UNORM;
    case AttributeFormat::Unorm16x4: return DXGI_FORMAT_R16G16B16A16_UNORM;
    case AttributeFormat::Uint16x4: return DXGI_FORMAT_R16G16B16A16_UINT;
  }
  return DXGI_FORMAT_UNKNOWN;
}

}  // namespace

D3dEffect::D3dEffect(ID3D11Device& device, const EffectParts& parts)
    : device_(device),
      vertexCode_(parts.vertexShader.code.begin(), parts.vertexShader.code.end()),
      state_(device, parts.state) {
  for (const ShaderView* shader : {&parts.vertexShader, &parts.fragmentShader}) {
    if (!shader->code.empty() && shader->language != Language::Dxbc)
      throw std::runtime_error("a shader was built as text, and this renderer takes DXBC");
    for (const ShaderResource block : shader->reflection.blocks)
      blocks_.push_back({shader->stage, std::string(block.name), block.binding, block.size});
    for (const ShaderResource texture : shader->reflection.textures)
      textures_.push_back({shader->stage, std::string(texture.name), texture.binding});
    for (const ShaderResource other : shader->reflection.others) {
      if (other.kind == ResourceKind::Sampler)
        samplers_.push_back({shader->stage, {}, other.binding});
    }
  }
  findInputs(parts.vertexShader.reflection);

  const Bytes fragmentCode = parts.fragmentShader.code;
  require(
      device.CreateVertexShader(vertexCode_.data(), vertexCode_.size(), nullptr, &vertexShader_),
      "load a vertex shader");
  if (fragmentCode.empty()) return;
  require(
      device.CreatePixelShader(fragmentCode.data(), fragmentCode.size(), nullptr, &fragmentShader_),
      "load a fragment shader");
}

void D3dEffect::findInputs(const ShaderReflection& vertexShader) {
  for (const ShaderVariable input : vertexShader.inputs) {
    const std::size_t digits = input.codeName.find_last_not_of("0123456789") + 1;
    inputs_.push_back({std::string(input.codeName.substr(0, digits)),
                       static_cast<UINT>(std::atoi(input.codeName.data() + digits)),
                       requireSemantic(input)});
  }
}

ID3D11InputLayout* D3dEffect::inputLayoutFor(const VertexLayout& layout) const {
  std::vector<std::pair<DXGI_FORMAT, UINT>> key;
  std::vector<D3D11_INPUT_ELEMENT_DESC> elements;
  for (const Input& input : inputs_) {
    const Attribute& attribute = requireAttribute(layout, input.attribute);
    key.emplace_back(formatOf(attribute.format), attribute.offset);
    elements.push_back(
        {input.semantic.c_str(), input.index, key.back().first, 0, attribute.offset});
  }
  ComPtr<ID3D11InputLayout>& made = inputLayouts_[key];
  if (!made && !elements.empty()) {
    require(device_.CreateInputLayout(elements.data(), static_cast<UINT>(elements.size()),
                                      vertexCode_.data(), vertexCode_.size(), &made),
            "fit a mesh to a vertex shader");
  }
  return made.Get();
}

void D3dEffect::bind(ID3D11DeviceContext& context, const VertexLayout& layout) const {
  context.IASetInputLayout(inputLayoutFor(layout));
  context.VSSetShader(vertexShader_.Get(), nullptr, 0);
  context.PSSetShader(fragmentShader_.Get(), nullptr, 0);
  state_.bind(context);
}

}  // namespace kiln::render::d3d11
