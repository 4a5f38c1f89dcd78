#include "pipeline/builders/shader/dxbc/bindings.hpp"

#include <algorithm>

#include "pipeline/base/byte_order.hpp"

namespace kiln::pipeline {
namespace {

// DXBC is a list of chunks. That named RDEF lists the bound resources, by offsets from its start.
constexpr std::size_t chunkCountAt = 28;
constexpr std::size_t chunkHeaderSize = 8;
constexpr std::size_t bindingCountAt = 8;
constexpr std::size_t bindingSize = 32;
constexpr std::size_t registerAt = 20;

std::uint32_t numberAt(std::string_view bytes, std::size_t offset) {
  return static_cast<std::uint32_t>(littleEndianOf(bytes.substr(offset, 4)));
}

std::string_view chunkOf(std::string_view dxbc, std::string_view tag) {
  for (std::uint32_t index = 1; index <= numberAt(dxbc, chunkCountAt); ++index) {
    const std::string_view chunk = dxbc.substr(numberAt(dxbc, chunkCountAt + 4 * index));
    if (chunk.starts_with(tag)) return chunk.substr(chunkHeaderSize, numberAt(chunk, 4));
  }
  fail({}, "the HLSL compiler's output lists no resources");
}

}  // namespace

void takeBindingsFrom(std::string_view dxbc, ShaderInterface& shader) {
  const std::string_view chunk = chunkOf(dxbc, "RDEF");
  for (Resource& resource : shader.resources) resource.isUsed = false;
  for (std::uint32_t index = 0; index < numberAt(chunk, bindingCountAt); ++index) {
    const std::size_t binding = numberAt(chunk, bindingCountAt + 4) + index * bindingSize;
    const std::string_view text = chunk.substr(numberAt(chunk, binding));
    const std::string_view name = text.substr(0, text.find('\0'));
    const auto resource =
        std::ranges::find(shader.resources, name.substr(0, name.find('[')), &Resource::name);
    if (resource == shader.resources.end() || resource->isUsed) continue;
    resource->isUsed = true;
    if (!resource->isExplicit) resource->slot = numberAt(chunk, binding + registerAt);
  }
}

}  // namespace kiln::pipeline
