#include "pipeline/builders/shader/spirv/push_constants.hpp"

#include <fmt/format.h>

#include "pipeline/builders/shader/reflect/block_layout.hpp"
#include "pipeline/builders/shader/spirv/added_block.hpp"

namespace kiln::pipeline {
namespace {

// GLSL has layout(offset) only from version 440, so members fill the gaps.
std::vector<Member> withGapsFilled(std::span<const Member> members) {
  std::vector<Member> all;
  std::uint32_t end = 0;
  for (const Member& member : members) {
    while (end < member.offset) {
      const std::uint32_t registers =
          end % registerSize == 0 ? (member.offset - end) / registerSize : 0;
      Member& pad = all.emplace_back(Member{.name = fmt::format("kiln_pad{}", end), .offset = end});
      if (registers > 0) {
        pad.type.rows = 4;
        pad.dimensions = {{registers, registerSize}};
      }
      end += static_cast<std::uint32_t>(extentOf(pad));
    }
    all.push_back(member);
    end =
        takesWholeRegisters(member) ? blockSizeOf(all) : static_cast<std::uint32_t>(extentOf(all));
  }
  return all;
}

}  // namespace

void movePushConstantsToBlock(SpirvModule& module, Resource& constants) {
  constants.kind = ResourceKind::Block;
  std::ranges::stable_sort(constants.members, {}, &Member::offset);
  const std::vector<Member> asWritten = constants.members;
  layOut(constants.members, Packing::Std140, true);
  constants.hasMovedMembers = constants.members != asWritten;
  if (module.declarationOf(constants.id) == nullptr) return;
  const SpirvId type = module.typeOfVariable(constants.id);
  module.setName(type, "kiln_pushConstants");
  AddedBlock block(module, constants.name, withGapsFilled(constants.members));
  replaceLoads(module, {constants.id}, [&](const Load& load) { block.read(load, type); });
  module.removeVariable(std::exchange(constants.id, block.variable()));
}

}  // namespace kiln::pipeline
