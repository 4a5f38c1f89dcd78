#include "pipeline/builders/shader/reflect/loose_block.hpp"

#include "pipeline/builders/shader/reflect/block_layout.hpp"

namespace kiln::pipeline {

std::optional<Resource> looseBlockOf(const ShaderInterface& vertex,
                                     const ShaderInterface& fragment) {
  std::optional<Resource> block;
  for (const ShaderInterface* stage : {&vertex, &fragment}) {
    const auto own = std::ranges::find_if(stage->resources, &Resource::isLoose);
    if (own == stage->resources.end() || !own->isUsed) continue;
    if (!block) block = *own;
    for (const Member& member : own->members) {
      const auto known = std::ranges::find(block->members, member.name, &Member::name);
      if (known == block->members.end()) {
        block->members.push_back(member);
      } else if (known->initialValue.empty() && extentOf(*known) == extentOf(member)) {
        known->initialValue = member.initialValue;
      }
    }
  }
  if (block) layOut(block->members, Packing::Std140);
  return block;
}

}  // namespace kiln::pipeline
