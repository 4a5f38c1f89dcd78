#include "pipeline/builders/header/header_blocks.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/effect/effect_builder.hpp"
#include "pipeline/builders/header/block_struct.hpp"
#include "pipeline/builders/header/cpp_names.hpp"
#include "pipeline/builders/shader/reflect/block_layout.hpp"
#include "pipeline/builders/shader/reflect/loose_block.hpp"
#include "pipeline/builders/shader/shader_builder.hpp"
#include "pipeline/builders/shader/shader_job.hpp"

namespace kiln::pipeline {
namespace {

struct Declaration {
  Resource block;
  const BuiltAsset* shader;
};

using Declarations = std::vector<Declaration>;

// False if it cannot be there beside the others.
bool addMember(const Member& member, std::vector<Member>& members) {
  for (const Member& other : members) {
    if (other.name == member.name) return other == member;
    if (member.offset < other.offset + extentOf(other) &&
        other.offset < member.offset + extentOf(member))
      return false;
  }
  members.push_back(member);
  return true;
}

// One block with the members of all, if they agree wherever they meet. Padding gives way.
std::optional<Resource> merged(const Declarations& declarations) {
  Resource block = declarations.front().block;
  block.members.clear();
  for (const bool takesPadding : {false, true}) {
    for (const Declaration& declaration : declarations) {
      for (const Member& member : declaration.block.members) {
        if (isPadding(member) == takesPadding && !addMember(member, block.members) && !takesPadding)
          return std::nullopt;
      }
    }
  }
  std::ranges::sort(block.members, std::less(), &Member::offset);
  return block;
}

std::map<std::string, Declarations> declarationsByName(std::span<const BuiltAsset> assets) {
  std::map<std::string, Declarations> byName;
  for (const BuiltAsset& asset : assets) {
    if (asset.type != &shaderType) continue;
    for (Resource& block : interfaceIn(asset.summary).resources) {
      const bool hasBuffer = block.isBlock() || block.kind == ResourceKind::StorageBuffer;
      if (hasBuffer && !block.isLoose() && !block.members.empty())
        byName[block.name].push_back({block, &asset});
    }
  }
  for (auto& [name, declarations] : byName) {
    const auto isUnused = [](const Declaration& it) { return !it.block.isUsed; };
    if (!merged(declarations) && !std::ranges::all_of(declarations, isUnused))
      std::erase_if(declarations, isUnused);
  }
  return byName;
}

// Returns the blocks of loose uniforms by the paths of their effects, or of shaders that are in
// none. Those of a portable shader are the same on every target.
std::map<std::string, Resource> looseBlocksOf(std::span<const BuiltAsset> assets) {
  std::map<std::pair<Target, std::string>, ShaderInterface> shaders;
  for (const BuiltAsset& asset : assets) {
    if (asset.type == &shaderType) shaders[{asset.target, asset.path}] = interfaceIn(asset.summary);
  }
  std::map<std::string, Resource> blocks;
  std::set<std::string> inEffects;
  const auto interfaceOf = [&](const Job& shader) {
    if (shader.source.empty()) return ShaderInterface();
    return shaders[{shader.target, *inEffects.insert(outputPathOf(shaderType, shader)).first}];
  };
  for (const BuiltAsset& asset : assets) {
    if (asset.type != &effectType || asset.summary.bytes.empty()) continue;
    for (const auto& [variant, stages] : effectSummaryIn(asset.summary).shaders) {
      if (auto block = looseBlockOf(interfaceOf(stages.first), interfaceOf(stages.second)))
        blocks.emplace(withTag(asset.path, variant), std::move(*block));
    }
  }
  for (const auto& [key, shader] : shaders) {
    const std::optional<Resource> block = looseBlockOf(shader, {});
    if (block && !inEffects.contains(key.second) && !hasSlotChanges(key.second))
      blocks.emplace(key.second, *block);
  }
  return blocks;
}

class BlockWriter {
 public:
  explicit BlockWriter(HeaderLanguage language) : language_(language) {}

  // Blocks of one name that differ get a namespace for each shader, and then for each target.
  void add(const Declarations& declarations, const std::vector<std::string>& spaces = {}) {
    if (const auto block = merged(declarations)) return write(*block, spaces);
    std::map<std::string, Declarations> groups;
    for (const Declaration& it : declarations)
      groups[spaces.empty() ? it.shader->path : nameOf(it.shader->target)].push_back(it);
    for (const auto& [name, group] : groups) {
      if (spaces.size() == 2) return write(group.front().block, spaces);
      std::vector<std::string> inner = spaces;
      inner.push_back(name);
      add(group, inner);
    }
  }

  void write(const Resource& block, const std::vector<std::string>& spaces) {
    language_ == HeaderLanguage::C ? writeC(block, spaces) : writeCpp(block, spaces);
  }

  std::string text;

 private:
  void writeC(const Resource& block, std::vector<std::string> spaces) {
    spaces.push_back(block.name);
    const std::string name = scopes_[""].claim("blocks_" + join(spaces, "_"),
                                               "the block " + join(spaces, " "), block.where);
    text += '\n' + cStructFor(block, name, scopes_[""]);
  }

  void writeCpp(const Resource& block, const std::vector<std::string>& spaces) {
    std::string space;
    for (const std::string& name : spaces) {
      const std::string own = scopes_[space].claim(name, fmt::format("'{}'", name), block.where);
      space += (space.empty() ? "" : "::") + own;
    }
    const std::string name =
        scopes_[space].claim(block.name, "the block " + block.name, block.where);
    const std::string definition = cppStructFor(block, name);
    text += space.empty() ? '\n' + definition
                          : fmt::format("\nnamespace {} {{\n{}}}\n", space, definition);
    text += fmt::format("template <>\ninline constexpr const char* nameOf<{}{}{}> = {};\n", space,
                        space.empty() ? "" : "::", name, cppQuoted(block.name));
  }

  HeaderLanguage language_;
  std::map<std::string, CppScope> scopes_;
};

}  // namespace

std::string blocksOf(std::span<const BuiltAsset> assets, HeaderLanguage language) {
  BlockWriter writer(language);
  for (const auto& [name, declarations] : declarationsByName(assets)) writer.add(declarations);
  for (const auto& [path, block] : looseBlocksOf(assets)) writer.write(block, {path});
  if (language == HeaderLanguage::C) return writer.text;
  return fmt::format(R"(#ifndef KILN_BLOCK_TEMPLATES
#define KILN_BLOCK_TEMPLATES
{}
// The name that a shader's reflection has for the block.
template <typename Block>
inline constexpr const char* nameOf = nullptr;
#endif
{})",
                     paddedTemplate, writer.text);
}

}  // namespace kiln::pipeline
