#include "kiln/effect.hpp"

#include "kiln/container.hpp"

namespace kiln {
namespace {

Result<EffectView> viewOf(std::uint32_t bits, std::uint8_t StateBit::*format, Bytes vertexPath,
                          Bytes fragmentPath) {
  RenderState state;
  for (const StateBit& bit : stateBits) state.*bit.state = (bits & bit.*format) != 0;
  if (bitsOf(state, format) != bits) return malformed("it has a render state that is unknown");
  const auto vertexShader = terminatedText(vertexPath);
  const auto fragmentShader = terminatedText(fragmentPath);
  if (!vertexShader || !fragmentShader) return malformed("a path does not end at its NUL");
  return EffectView{state, *vertexShader, *fragmentShader};
}

}  // namespace

Result<EffectView> viewEffect(Bytes file, Target target) {
  const auto container = openContainer(file, Kind::Effect, target);
  if (!container) return container.error();
  const Section state = container->find(renderStateTag);
  if (!state.holds<std::uint32_t>()) return malformed("it has no render state");
  return viewOf(state.record<std::uint32_t>(), &StateBit::native,
                container->find(vertexShaderTag).data, container->find(fragmentShaderTag).data);
}

Result<EffectView> viewClassicEffect(Bytes file) {
  constexpr std::size_t headerSize = sizeof(ClassicEffectHeader);
  if (file.size() < headerSize) return Error{ErrorCode::CutShort, file.size(), headerSize};
  const auto header = recordAt<ClassicEffectHeader>(file);
  const std::size_t size = headerSize + header.vertexPathLength + header.fragmentPathLength;
  if (file.size() < size) return Error{ErrorCode::CutShort, file.size(), size};
  if (file.size() > size) return malformed("there are bytes after its paths");
  return viewOf(header.stateBits, &StateBit::classic,
                file.subspan(headerSize, header.vertexPathLength),
                file.last(header.fragmentPathLength));
}

}  // namespace kiln
