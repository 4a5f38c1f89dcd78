#include "render/d3d11/swap_chain.hpp"

#include <SDL.h>
#include <SDL_syswm.h>

namespace kiln::render::d3d11 {
namespace {

HWND handleOf(const Window& window) {
  SDL_SysWMinfo info;
  SDL_VERSION(&info.version);
  if (SDL_GetWindowWMInfo(window.get(), &info) != SDL_TRUE) failInSdl("cannot reach the window");
  return info.info.win.window;
}

ComPtr<IDXGIFactory> factoryOf(ID3D11Device& device) {
  ComPtr<IDXGIDevice> own;
  ComPtr<IDXGIAdapter> adapter;
  ComPtr<IDXGIFactory> factory;
  require(device.QueryInterface(own.GetAddressOf()), "reach DXGI");
  require(own->GetAdapter(&adapter), "find its adapter");
  require(adapter->GetParent(IID_PPV_ARGS(&factory)), "find its factory");
  return factory;
}

}  // namespace

SwapChain::SwapChain(ID3D11Device& device, const char* title, Size size)
    : window_(openWindow(video_, title, size, 0)) {
  DXGI_SWAP_CHAIN_DESC description{.BufferDesc = {.Format = colorFormat},
                                   .SampleDesc = {1, 0},
                                   .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                   .BufferCount = 2,
                                   .OutputWindow = handleOf(window_),
                                   .Windowed = TRUE,
                                   .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD};
  const ComPtr<IDXGIFactory> factory = factoryOf(device);
  require(factory->CreateSwapChain(&device, &description, &chain_), "draw in the window");
  factory->MakeWindowAssociation(description.OutputWindow, DXGI_MWA_NO_ALT_ENTER);
}

Size SwapChain::size() const {
  Size size;
  SDL_GetWindowSize(window_.get(), &size.width, &size.height);
  return size;
}

void SwapChain::present(ID3D11DeviceContext& context, ID3D11Texture2D& picture) {
  D3D11_TEXTURE2D_DESC wanted;
  DXGI_SWAP_CHAIN_DESC own;
  picture.GetDesc(&wanted);
  chain_->GetDesc(&own);
  if (own.BufferDesc.Width != wanted.Width || own.BufferDesc.Height != wanted.Height)
    require(chain_->ResizeBuffers(0, wanted.Width, wanted.Height, colorFormat, 0),
            "resize the window");
  ComPtr<ID3D11Texture2D> back;
  require(chain_->GetBuffer(0, IID_PPV_ARGS(&back)), "reach the window's buffer");
  context.CopyResource(back.Get(), &picture);
  require(chain_->Present(1, 0), "show a frame");
}

}  // namespace kiln::render::d3d11
