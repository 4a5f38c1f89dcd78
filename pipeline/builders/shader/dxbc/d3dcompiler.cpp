#include <memory>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/shader/dxbc/compilers.hpp"

namespace kiln::pipeline {
namespace {

// ID3DBlob. 64-bit Windows has only one calling convention.
struct Blob {
  struct Methods {
    void* queryInterface;
    void* addRef;
    std::uint32_t (*release)(Blob*);
    const char* (*data)(Blob*);
    std::size_t (*size)(Blob*);
  };

  const Methods* methods;
};

using Compile = std::int32_t(const char* code, std::size_t size, const char* name,
                             const void* macros, const void* includer, const char* entryPoint,
                             const char* profile, std::uint32_t flags, std::uint32_t effectFlags,
                             Blob** result, Blob** log);

constexpr std::uint32_t debugFlag = 1 << 0;
constexpr std::uint32_t skipOptimizationFlag = 1 << 2;
constexpr std::uint32_t ieeeStrictnessFlag = 1 << 13;
constexpr std::uint32_t mostOptimizationFlag = 1 << 15;

// Unless it is strict, the compiler takes every float to be finite, and drops the tests for that.
std::uint32_t flagsFor(const HlslInput& input) {
  const auto uses = [&](std::string_view word) {
    return findWord(input.code, word) != std::string_view::npos;
  };
  return (input.debugs ? debugFlag | skipOptimizationFlag : mostOptimizationFlag) |
         (uses("isnan") || uses("isinf") || uses("isfinite") ? ieeeStrictnessFlag : 0);
}

std::string take(Blob* blob) {
  if (blob == nullptr) return {};
  const std::unique_ptr<Blob, std::uint32_t (*)(Blob*)> owner(blob, blob->methods->release);
  return {blob->methods->data(blob), blob->methods->size(blob)};
}

}  // namespace

HlslOutput compileWithD3dCompiler(const SharedLibrary& library, const HlslInput& input) {
  Blob* code = nullptr;
  Blob* log = nullptr;
  library.function<Compile>("D3DCompile")(input.code.data(), input.code.size(), hlslName, nullptr,
                                          nullptr, "main", input.profile, flagsFor(input), 0, &code,
                                          &log);
  HlslOutput output{take(code), take(log)};
  std::erase(output.log, '\0');
  return output;
}

}  // namespace kiln::pipeline
