// The numbers by which Direct3D and Vulkan name the formats that a source may have, and that are
// not among the runtime's own in kiln/texture.hpp.
#pragma once

#include <cstdint>

namespace kiln::pipeline {

// A format's typeless form is one before it, and its sRGB form one after, except for those of BGR.
namespace dxgi {
// clang-format off
inline constexpr std::uint32_t
    rgba32f = 2, rgb32f = 6, rgba16f = 10, rgba16 = 11, rgba8 = 28, r32f = 41, rg8 = 49, r16f = 54,
    r16 = 56, r8 = 61, a8 = 65, bc1 = 71, bc2 = 74, bc3 = 77, bc4 = 80, bc5 = 83, b5g6r5 = 85,
    b5g5r5a1 = 86, bgra8 = 87, bgrx8 = 88, bgra8Typeless = 90, bgra8Srgb = 91, bgrx8Typeless = 92,
    bgrx8Srgb = 93, bc6h = 95, bc7 = 98, bgra4 = 115;
// clang-format on
}  // namespace dxgi

// A block format's sRGB form is one after it, and that of a format of bytes is six after it.
namespace vulkan {
// clang-format off
inline constexpr std::uint32_t
    r8 = 9, rg8 = 16, rgb8 = 23, bgr8 = 30, bgra8 = 44, r16 = 70, r16f = 76, rgb16 = 84, rgb16f = 90,
    rgba16 = 91, r32f = 100, rgb32f = 106, rgba32f = 109, bc1Opaque = 131, bc1 = 133, bc2 = 135, bc3 = 137;
// clang-format on
}  // namespace vulkan

}  // namespace kiln::pipeline
