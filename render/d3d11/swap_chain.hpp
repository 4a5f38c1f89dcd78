#pragma once

#include "render/d3d11/device.hpp"
#include "render/window.hpp"

namespace kiln::render::d3d11 {

inline constexpr DXGI_FORMAT colorFormat = DXGI_FORMAT_R8G8B8A8_UNORM;

// A window, and the buffers that it shows.
class SwapChain {
 public:
  SwapChain(ID3D11Device& device, const char* title, Size size);

  // A minimised window may have none.
  Size size() const;
  // Shows the picture, and resizes the swap chain to match it.
  void present(ID3D11DeviceContext& context, ID3D11Texture2D& picture);

 private:
  Video video_;
  Window window_;
  ComPtr<IDXGISwapChain> chain_;
};

}  // namespace kiln::render::d3d11
