#include <algorithm>
#include <cstring>

#include "render/back_ends.hpp"
#include "render/bindings.hpp"
#include "render/d3d11/d3d_compute.hpp"
#include "render/d3d11/d3d_effect.hpp"
#include "render/d3d11/d3d_mesh.hpp"
#include "render/d3d11/d3d_texture.hpp"
#include "render/d3d11/swap_chain.hpp"

namespace kiln::render::d3d11 {
namespace {

// WARP is Windows' own software renderer.
ComPtr<ID3D11Device> createDevice() {
  ComPtr<ID3D11Device> device;
  const auto create = [&](D3D_DRIVER_TYPE driver) {
    const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
    return D3D11CreateDevice(nullptr, driver, nullptr, 0, &level, 1, D3D11_SDK_VERSION, &device,
                             nullptr, nullptr);
  };
  if (FAILED(create(D3D_DRIVER_TYPE_HARDWARE)))
    require(create(D3D_DRIVER_TYPE_WARP), "start at feature level 11");
  return device;
}

// With no binding, it is one that the processor can read.
ComPtr<ID3D11Texture2D> createSurface(ID3D11Device& device, Size size, DXGI_FORMAT format,
                                      UINT samples, UINT binding) {
  const D3D11_TEXTURE2D_DESC description{static_cast<UINT>(size.width),
                                         static_cast<UINT>(size.height),
                                         1,
                                         1,
                                         format,
                                         {samples, 0},
                                         binding == 0 ? D3D11_USAGE_STAGING : D3D11_USAGE_DEFAULT,
                                         binding,
                                         binding == 0 ? UINT{D3D11_CPU_ACCESS_READ} : 0};
  ComPtr<ID3D11Texture2D> texture;
  require(device.CreateTexture2D(&description, nullptr, &texture), "make a framebuffer");
  return texture;
}

struct Frame {
  Frame(ID3D11Device& device, Size frameSize)
      : size(frameSize),
        samples(
            createSurface(device, size, colorFormat, samplesPerPixel, D3D11_BIND_RENDER_TARGET)),
        resolved(createSurface(device, size, colorFormat, 1, D3D11_BIND_RENDER_TARGET)) {
    const auto depths = createSurface(device, size, DXGI_FORMAT_D24_UNORM_S8_UINT, samplesPerPixel,
                                      D3D11_BIND_DEPTH_STENCIL);
    require(device.CreateRenderTargetView(samples.Get(), nullptr, &color), "draw colours");
    require(device.CreateDepthStencilView(depths.Get(), nullptr, &depth), "draw depths");
  }

  ID3D11Texture2D& resolve(ID3D11DeviceContext& context) const {
    context.ResolveSubresource(resolved.Get(), 0, samples.Get(), 0, colorFormat);
    return *resolved.Get();
  }

  Size size;
  ComPtr<ID3D11Texture2D> samples;
  ComPtr<ID3D11Texture2D> resolved;
  ComPtr<ID3D11RenderTargetView> color;
  ComPtr<ID3D11DepthStencilView> depth;
};

class D3dRenderer final : public Renderer {
 public:
  // With no title it has no window.
  D3dRenderer(const char* title, Size size) : offscreenSize_(size) {
    device_->GetImmediateContext(&context_);
    if (title != nullptr) window_.emplace(device(), title, size);
  }

  Target target() const override { return Target::D3d11; }

  Size size() const override { return atLeastOnePixel(window_ ? window_->size() : offscreenSize_); }

  std::unique_ptr<Mesh> createMesh(const MeshView& view) override {
    return std::make_unique<D3dMesh>(device(), view);
  }

  std::unique_ptr<Effect> createEffect(const EffectParts& parts) override {
    return std::make_unique<D3dEffect>(device(), parts);
  }

  std::unique_ptr<Texture> createTexture(const TextureView& view) override {
    return std::make_unique<D3dTexture>(device(), view);
  }

  std::unique_ptr<Texture> createDepthTexture(Size size) override {
    return std::make_unique<D3dTexture>(device(), size);
  }

  void beginDepthPass(const Texture& depthTexture) override {
    const auto& own = static_cast<const D3dTexture&>(depthTexture);
    beginPass(own.size, nullptr, own.depth.Get());
  }

  void beginFrame() override {
    if (!frame_ || frame_->size != size()) frame_.emplace(device(), size());
    beginPass(frame_->size, frame_->color.Get(), frame_->depth.Get());
    const float black[] = {0, 0, 0, 1};
    context_->ClearRenderTargetView(frame_->color.Get(), black);
  }

  void setBlock(std::string_view name, Bytes bytes) override {
    const auto& buffer = blocks_.prepare(name, bytes.size(), [&] {
      return createBuffer(device(), D3D11_BIND_CONSTANT_BUFFER, D3D11_USAGE_DEFAULT, bytes);
    });
    context_->UpdateSubresource(buffer.Get(), 0, nullptr, bytes.data(), 0, 0);
  }

  void setTexture(std::string_view name, const Texture& texture, Sampling sampling) override {
    textures_.set(name, {&static_cast<const D3dTexture&>(texture), sampling});
  }

  void draw(const Mesh& mesh, const Effect& effect, IndexRange range) override {
    const auto& ownMesh = static_cast<const D3dMesh&>(mesh);
    const auto& ownEffect = static_cast<const D3dEffect&>(effect);
    ownEffect.bind(context(), ownMesh.layout());
    for (const auto& [stage, name, slot, size] : ownEffect.blocks()) {
      ID3D11Buffer* const* buffer = blocks_.require(name, size).GetAddressOf();
      stage == Stage::Vertex ? context_->VSSetConstantBuffers(slot, 1, buffer)
                             : context_->PSSetConstantBuffers(slot, 1, buffer);
    }
    bindTextures(ownEffect);
    ownMesh.draw(context(), range);
  }

  std::vector<std::byte> compute(const ShaderView& shader, std::uint32_t groupCount,
                                 Bytes storage) override {
    return runCompute(device(), context(), shader, groupCount, storage);
  }

  void present() override { window_.value().present(context(), frame_->resolve(context())); }

  Image readPixels() override {
    const auto copy = createSurface(device(), frame_->size, colorFormat, 1, 0);
    context_->CopyResource(copy.Get(), &frame_->resolve(context()));
    const auto rowSize = static_cast<std::size_t>(frame_->size.width) * 4;
    Image image{frame_->size, std::vector<std::uint8_t>(rowSize * frame_->size.height)};
    D3D11_MAPPED_SUBRESOURCE mapped;
    require(context_->Map(copy.Get(), 0, D3D11_MAP_READ, 0, &mapped), "read the picture");
    for (int row = 0; row < frame_->size.height; ++row)
      std::memcpy(&image.pixels[row * rowSize],
                  static_cast<char*>(mapped.pData) + row * mapped.RowPitch, rowSize);
    context_->Unmap(copy.Get(), 0);
    return image;
  }

 private:
  void beginPass(Size size, ID3D11RenderTargetView* color, ID3D11DepthStencilView* depth) {
    const D3D11_VIEWPORT viewport{
        0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1};
    setTargetBlock(size);
    context_->OMSetRenderTargets(1, &color, depth);
    context_->RSSetViewports(1, &viewport);
    context_->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    context_->ClearDepthStencilView(depth, D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 1, 0);
  }

  void bindSampler(const D3dEffect::Binding& place, Sampling sampling) {
    ComPtr<ID3D11SamplerState>& sampler = samplers_[keyOf(sampling)];
    if (!sampler) sampler = createSampler(device(), sampling);
    place.stage == Stage::Vertex ? context_->VSSetSamplers(place.slot, 1, sampler.GetAddressOf())
                                 : context_->PSSetSamplers(place.slot, 1, sampler.GetAddressOf());
  }

  // A sampler gets the sampling of the texture with its number, or else the usual one.
  void bindTextures(const D3dEffect& effect) {
    for (const D3dEffect::Binding& sampler : effect.samplers()) bindSampler(sampler, {});
    for (const D3dEffect::Binding& place : effect.textures()) {
      const auto [texture, sampling] = textures_.require(place.name);
      place.stage == Stage::Vertex
          ? context_->VSSetShaderResources(place.slot, 1, texture->resource.GetAddressOf())
          : context_->PSSetShaderResources(place.slot, 1, texture->resource.GetAddressOf());
      if (place.slot < D3D11_COMMONSHADER_SAMPLER_SLOT_COUNT) bindSampler(place, sampling);
    }
  }

  ID3D11Device& device() const { return *device_.Get(); }
  ID3D11DeviceContext& context() const { return *context_.Get(); }

  ComPtr<ID3D11Device> device_ = createDevice();
  ComPtr<ID3D11DeviceContext> context_;
  Size offscreenSize_;
  std::optional<SwapChain> window_;
  std::optional<Frame> frame_;
  BlockBuffers<ComPtr<ID3D11Buffer>> blocks_;
  std::map<std::uint32_t, ComPtr<ID3D11SamplerState>> samplers_;
  TextureBindings<std::pair<const D3dTexture*, Sampling>> textures_;
};

}  // namespace
std::unique_ptr<Renderer> createRenderer(const char* title, Size size, Target /*target*/) {
  return std::make_unique<D3dRenderer>(title, size);
}

}  // namespace kiln::render::d3d11
