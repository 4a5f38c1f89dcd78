#include "pipeline/builders/effect/effect_encoder.hpp"

#include <limits>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/effect/state_spellings.hpp"
#include "pipeline/builders/native_writer.hpp"

namespace kiln::pipeline {
namespace {

std::uint8_t classicLength(const std::string& path, const ShaderName& name) {
  constexpr std::size_t limit = std::numeric_limits<std::uint8_t>::max() - 1;
  if (path.size() > limit) {
    fail(name.location,
         fmt::format("the path '{}' has {} bytes, and a classic effect holds at most {}", path,
                     path.size(), limit),
         "shorten it, or use the native format");
  }
  return static_cast<std::uint8_t>(path.size() + 1);
}

std::uint8_t classicState(const Effect& effect) {
  const RenderState& state = effect.state;
  if (state.depthTest != state.depthWrite) {
    fail(effect.stateLocation,
         fmt::format(
             "depth_test is {} and depth_write is {}, but a classic effect has one bit for both",
             state.depthTest, state.depthWrite),
         "make them the same, or use the native format");
  }
  const auto refuseIf = [&](bool isAsked, std::string_view what) {
    if (!isAsked) return;
    fail(effect.stateLocation, fmt::format("a classic effect has no bit for {}", what),
         "leave it out, or use the native format");
  };
  refuseIf(state.wireframe, "wireframe");
  refuseIf(state.blend > Blend::Alpha, "a blend other than alpha");
  refuseIf(state.depthCompare != Compare::Less, "a depth_compare other than less");
  refuseIf(effect.fragmentShader.path.empty(), "an effect with no fragment shader");
  for (const StateSpelling& spelling : stateSpellings())
    refuseIf(
        !spelling.isShown({}) && spelling.isShown(state) && spelling.get(state) != spelling.get({}),
        spelling.name);
  return classicBitsOf(state);
}

}  // namespace

std::string encodeNativeEffect(const Effect& effect, const ShaderPaths& paths, Target target) {
  NativeWriter writer(Kind::Effect, target);
  writer.addRecord(renderStateTag, nativeBitsOf(effect.state));
  if (const MoreStateRecord more = moreStateOf(effect.state); more != MoreStateRecord())
    writer.addRecord(moreStateTag, more);
  writer.addText(vertexShaderTag, paths.vertex);
  writer.addText(fragmentShaderTag, paths.fragment);
  if (!effect.defines.empty()) writer.addText(definesTag, join(effect.defines, "\n"));
  return std::move(writer).finish();
}

std::string encodeClassicEffect(const Effect& effect, const ShaderPaths& paths) {
  std::string bytes;
  appendRecord(bytes, ClassicEffectHeader{classicState(effect),
                                          classicLength(paths.vertex, effect.vertexShader),
                                          classicLength(paths.fragment, effect.fragmentShader)});
  return bytes + paths.vertex + '\0' + paths.fragment + '\0';
}

}  // namespace kiln::pipeline
