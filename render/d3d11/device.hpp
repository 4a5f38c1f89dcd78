#pragma once

#include <sstream>
#include <stdexcept>

#include <d3d11.h>
#include <wrl/client.h>

#include "kiln/format.hpp"

namespace kiln::render::d3d11 {

using Microsoft::WRL::ComPtr;

inline void require(HRESULT result, const char* what) {
  if (SUCCEEDED(result)) return;
  std::ostringstream message;
  message << "Direct3D cannot " << what << ": error 0x" << std::hex << result;
  throw std::runtime_error(message.str());
}

inline ComPtr<ID3D11Buffer> createBuffer(ID3D11Device& device, UINT binding, D3D11_USAGE usage,
                                         Bytes bytes) {
  const D3D11_BUFFER_DESC description{static_cast<UINT>(bytes.size()), usage, binding};
  const D3D11_SUBRESOURCE_DATA data{bytes.data()};
  ComPtr<ID3D11Buffer> buffer;
  require(device.CreateBuffer(&description, &data, &buffer), "make a buffer");
  return buffer;
}

}  // namespace kiln::render::d3d11
