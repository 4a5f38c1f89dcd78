#include "pipeline/builders/shader/reflect/loose_block.hpp"

#include "pipeline/builders/shader/reflect/block_layout.hpp"

namespace kiln::pipeline {

namespace {

void addMembers(const Resource& block, std::vector<Member>& all) {
  for (const Member& member : block.members) {
    const auto known = std::ranges::find(all, member.name, &Member::name);
    if (known == all.end()) {
      if (block.isUsed) all.push_back(member);
    } else if (known->initialValue.empty() && extentOf(*known) == extentOf(member)) {
      known->initialValue = member.initialValue;
    }
  }
}

}  // namespace

std::optional<Resource> looseBlockOf(const ShaderInterface& vertex,
                                     const ShaderInterface& fragment) {
  std::optional<Resource> block;
  // A stage that reads no loose uniform adds no member, but its initial values count.
  for (const bool takesUsed : {true, false}) {
    for (const ShaderInterface* stage : {&vertex, &fragment}) {
      const auto own = std::ranges::find_if(stage->resources, &Resource::isLoose);
      if (own == stage->resources.end() || own->isUsed != takesUsed) continue;
      if (!block && takesUsed) block = *own;
      if (block) addMembers(*own, block->members);
    }
  }
  if (block) layOut(block->members, Packing::Std140);
  return block;
}

}  // namespace kiln::pipeline
