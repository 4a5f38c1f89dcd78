#pragma once

// The two HLSL compilers. Each is loaded when a job needs it, and called through the few
// declarations that it needs, so Kiln builds without either's headers.

#include <string>

#include "kiln/shader.hpp"
#include "pipeline/base/system/shared_library.hpp"

namespace kiln::pipeline {

struct HlslInput {
  std::string_view code;
  const char* profile;  // Such as "vs_5_0".
  bool debugs;
};

// The name that the code has in a log.
inline constexpr const char* hlslName = "hlsl";

struct HlslOutput {
  std::string dxbc;  // Empty after an error.
  std::string log;
  std::uint32_t linesAdded = 0;  // Before the code, and so to the numbers in the log.
};

HlslOutput compileWithD3dCompiler(const SharedLibrary& library, const HlslInput& input);
HlslOutput compileWithVkd3d(const SharedLibrary& library, const HlslInput& input);

// Whether it is recent enough.
bool takesHlsl(const SharedLibrary& vkd3d);

}  // namespace kiln::pipeline
