#include <algorithm>
#include <memory>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/shader/dxbc/compilers.hpp"

namespace kiln::pipeline {
namespace {

// These have the layouts, and by default the numbers, of vkd3d_shader.h.
struct Code {
  const char* data = nullptr;
  std::size_t size = 0;
};

struct HlslInfo {
  std::uint32_t type = 6;
  const void* next = nullptr;
  const char* entryPoint = "main";
  Code secondaryCode;
  const char* profile;
};

struct CompileInfo {
  std::uint32_t type = 0;
  const HlslInfo* next;
  Code source;
  std::uint32_t sourceType = 2;  // HLSL.
  std::uint32_t targetType = 5;  // DXBC.
  const void* options = nullptr;
  std::uint32_t optionCount = 0;
  std::uint32_t logLevel = 2;  // Errors and warnings.
  const char* sourceName = hlslName;
};

// The intrinsics that version 1.14 lacks, with $ for the size of a vector.
constexpr std::pair<std::string_view, std::string_view> missingIntrinsics[] = {
    {"isnan", "bool$ isnan(float$ x) { return (asuint(x) & 0x7FFFFFFF) > 0x7F800000; }"},
    {"isinf", "bool$ isinf(float$ x) { return (asuint(x) & 0x7FFFFFFF) == 0x7F800000; }"},
    {"isfinite", "bool$ isfinite(float$ x) { return (asuint(x) & 0x7FFFFFFF) < 0x7F800000; }"},
    {"countbits", R"(uint$ countbits(uint$ x) {
       uint$ count = 0; for (uint at = 0; at < 32; ++at) count += x >> at & 1; return count; })"},
    {"reversebits", R"(uint$ reversebits(uint$ x) {
       uint$ y = 0; for (uint at = 0; at < 32; ++at) y = y << 1 | x >> at & 1; return y; })"},
    {"firstbitlow", R"(uint$ firstbitlow(uint$ x) {
       uint$ low = ~0u; for (int at = 31; at >= 0; --at) low = x >> at & 1 ? at : low; return low; })"},
    {"firstbithigh", R"(uint$ firstbithigh(uint$ x) {
       uint$ high = ~0u; for (uint at = 0; at < 32; ++at) high = x >> at & 1 ? at : high; return high; }
     int$ firstbithigh(int$ x) { return firstbithigh(asuint(x ^ x >> 31)); })"},
};

std::string intrinsicsFor(std::string_view code) {
  std::string source;
  for (const auto& [name, definition] : missingIntrinsics) {
    if (findWord(code, name) == std::string_view::npos) continue;
    for (const std::string_view size : {"", "2", "3", "4"})
      source += join(split(definition, '$'), size);
  }
  return source + '\n';
}

}  // namespace

HlslOutput compileWithVkd3d(const SharedLibrary& library, const HlslInput& input) {
  const std::string added = intrinsicsFor(input.code);
  const std::string source = added + std::string(input.code);
  const HlslInfo hlsl{.profile = input.profile};
  const CompileInfo info{.next = &hlsl, .source = {source.data(), source.size()}};
  const auto freeCode = library.function<void(Code*)>("vkd3d_shader_free_shader_code");
  const auto freeLog = library.function<void(char*)>("vkd3d_shader_free_messages");
  // It would print its authors' notes to standard error.
  using Printer = void(const char*, void*);
  library.function<void(Printer*)>("vkd3d_shader_set_log_callback")([](const char*, void*) {});
  Code code;
  char* log = nullptr;
  const int status = library.function<int(const CompileInfo*, Code*, char**)>(
      "vkd3d_shader_compile")(&info, &code, &log);
  const std::unique_ptr<Code, void (*)(Code*)> codeOwner(status < 0 ? nullptr : &code, freeCode);
  const std::unique_ptr<char, void (*)(char*)> logOwner(log, freeLog);
  return {codeOwner ? std::string(code.data, code.size) : "", logOwner ? log : "",
          static_cast<std::uint32_t>(std::ranges::count(added, '\n'))};
}

bool takesHlsl(const SharedLibrary& vkd3d) {
  std::pair<unsigned, unsigned> version;
  vkd3d.function<const char*(unsigned*, unsigned*)>("vkd3d_shader_get_version")(&version.first,
                                                                                &version.second);
  return version >= std::pair(1U, 14U);
}

}  // namespace kiln::pipeline
