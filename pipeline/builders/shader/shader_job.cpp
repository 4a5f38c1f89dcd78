#include "pipeline/builders/shader/shader_job.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/hash.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/shader/shader_builder.hpp"
#include "pipeline/builders/shader/shader_settings.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::size_t longestReadableTag = 48;
constexpr std::string_view slotsPrefix = "slots-";

std::string digestOf(const Words& words) {
  return fmt::format("{:012x}", hashOf(join(words, "\n")).low >> 16);
}

// Output paths are in lower case, so a define reads well in one only if that loses nothing.
bool isReadable(std::string_view define) {
  const auto [name, value] = splitPair(define);
  return name == upperCase(name) && value == lowerCase(value) && !value.empty() &&
         std::ranges::all_of(value, [](char c) { return isNamePart(c) || c == '-'; });
}

// Such as "fog+lights=4".
std::string tagOf(const Words& defines) {
  Words parts;
  for (const std::string& define : defines) {
    parts.push_back(lowerCase(splitPair(define).second == "1" ? splitPair(define).first : define));
  }
  const std::string tag = join(parts, "+");
  return std::ranges::all_of(defines, isReadable) && tag.size() <= longestReadableTag
             ? tag
             : "defines-" + digestOf(defines);
}

}  // namespace

Job shaderJobFor(const Job& effect, std::string source, Stage stage, const Words& defines) {
  Job job{std::string(shaderType.name), std::move(source), {}, effect.target, tagOf(defines)};
  job.settings.set(argumentsName, {nameOf(stage)});
  job.settings.set(formatSetting.name, {std::string(effect.settings.word(formatSetting))});
  return defines.empty() ? job : withPayload(std::move(job), ShaderVariant{defines});
}

Job withSlotChanges(Job shader, const SlotChanges& changes) {
  if (changes.empty()) return shader;
  ShaderVariant variant = shader.kind.empty() ? ShaderVariant() : payloadOf<ShaderVariant>(shader);
  variant.slots = changes;
  shader.tag +=
      fmt::format("{}{}{}", shader.tag.empty() ? "" : "+", slotsPrefix, digestOf(toWords(changes)));
  return withPayload(std::move(shader), variant);
}

bool hasSlotChanges(std::string_view path) {
  return path.find(slotsPrefix, path.rfind('@')) != std::string_view::npos;
}

std::string withoutShaderTag(std::string_view path, const Words& defines) {
  const std::size_t at =
      path.rfind(defines.empty() ? fmt::format("@{}", slotsPrefix) : '@' + tagOf(defines));
  if (at == std::string_view::npos) return std::string(path);
  return std::string(path.substr(0, at)).append(extensionOf(path.substr(at)));
}

}  // namespace kiln::pipeline
