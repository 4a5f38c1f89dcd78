#include "kiln/shader.hpp"

#include "kiln/container.hpp"

namespace kiln {

Result<ShaderView> viewShader(Bytes file, Target target) {
  const auto container = openContainer(file, Kind::Shader, target);
  if (!container) return container.error();
  const Section infoSection = container->find(shaderInfoTag);
  if (!infoSection.holds<ShaderInfo>()) return malformed("it does not say what shader it is");
  const auto info = infoSection.record<ShaderInfo>();
  if (info.stage < Stage::Vertex || info.stage > Stage::Compute || info.language < Language::Glsl ||
      info.language > Language::Dxbc) {
    return malformed("its stage or language is unknown");
  }
  const Bytes code = container->find(codeTag).data;
  if (code.size() < 2 || code.back() != std::byte{0}) return malformed("it has no closed code");
  const auto reflection = viewReflection(*container);
  if (!reflection) return reflection.error();
  ShaderView shader{info.stage, info.language, code.first(code.size() - 1), *reflection};
  if (const Section clips = container->find(clipDistancesTag); clips.holds<std::uint32_t>())
    shader.clipDistanceCount = clips.record<std::uint32_t>();
  if (shader.clipDistanceCount > 8) return malformed("it has more than eight clip distances");
  if (info.stage != Stage::Compute) return shader;
  const Section size = container->find(workgroupSizeTag);
  if (!size.holds<decltype(shader.workgroupSize)>()) return malformed("it has no workgroup size");
  shader.workgroupSize = size.record<decltype(shader.workgroupSize)>();
  return shader;
}

Result<ShaderView> viewClassicShader(Bytes file, Stage stage, Language language) {
  if (file.empty()) return Error{ErrorCode::CutShort, 0, 1};
  return ShaderView{stage, language, file};
}

}  // namespace kiln
