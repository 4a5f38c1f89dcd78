#pragma once

#include "kiln/reflection.hpp"

namespace kiln {

enum class Stage : std::uint8_t { Vertex = 1, Fragment, Compute };
enum class Language : std::uint8_t { Glsl = 1, Hlsl, Spirv, Dxbc };

constexpr const char* nameOf(Stage stage) {
  switch (stage) {
    case Stage::Vertex: return "vertex";
    case Stage::Fragment: return "fragment";
    case Stage::Compute: return "compute";
  }
  return "unknown";
}

constexpr const char* nameOf(Language language) {
  switch (language) {
    case Language::Glsl: return "glsl";
    case Language::Hlsl: return "hlsl";
    case Language::Spirv: return "spirv";
    case Language::Dxbc: return "dxbc";
  }
  return "unknown";
}

// The entry point is `main`. The view points into the bytes that it was made from.
struct ShaderView {
  Stage stage;
  Language language;
  Bytes code;  // In a native file it starts at a multiple of 16, and a NUL follows it.
  ShaderReflection reflection;  // A classic file has no reflection.
  // These are zeros unless it is a native compute shader.
  std::array<std::uint32_t, 3> workgroupSize{};
  // The length of gl_ClipDistance. OpenGL clips only by those that the game enables.
  std::uint32_t clipDistanceCount = 0;
};

Result<ShaderView> viewShader(Bytes file, Target target);

// A classic shader is the bare code, so the caller says what it is.
Result<ShaderView> viewClassicShader(Bytes file, Stage stage, Language language);

// The sections of a native shader, besides those of its reflection.
inline constexpr Tag shaderInfoTag{'I', 'N', 'F', 'O'};  // One ShaderInfo.
inline constexpr Tag codeTag{'C', 'O', 'D', 'E'};        // The code's bytes and a NUL.

inline constexpr Tag workgroupSizeTag{'W', 'G', 'R', 'P'};  // One record of three u32.
inline constexpr Tag clipDistancesTag{'C', 'L', 'I', 'P'};  // One u32, unless that would be 0.

struct ShaderInfo {
  Stage stage;
  Language language;
};
static_assert(sizeof(ShaderInfo) == 2);

}  // namespace kiln
