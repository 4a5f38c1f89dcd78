#include "pipeline/builders/shader/reflect/loose_uniforms.hpp"

#include "pipeline/builders/shader/reflect/block_layout.hpp"

namespace kiln::pipeline {
namespace {

// Returns nothing for a type that holds no number.
std::optional<Member> memberOfType(const SpirvModule& module, std::string name, SpirvId id) {
  Member member{std::move(name), {Scalar::Other}};
  const Instruction* type = module.declarationOf(id);
  for (;; type = module.declarationOf(type->operands[1])) {
    if (type->op == spv::OpTypeArray) {
      member.dimensions.push_back({module.constantOf(type->operands[2]).value_or(1), 0});
    } else if (type->op == spv::OpTypeMatrix || type->op == spv::OpTypeVector) {
      (type->op == spv::OpTypeMatrix ? member.type.columns : member.type.rows) =
          static_cast<std::uint8_t>(type->operands[2]);
    } else {
      break;
    }
  }
  switch (type->op) {
    case spv::OpTypeBool: member.type.scalar = Scalar::Uint; return member;
    case spv::OpTypeInt:
      member.type.scalar = type->operands[2] != 0 ? Scalar::Int : Scalar::Uint;
      break;
    case spv::OpTypeFloat:
      member.type.scalar = type->operands[1] == 64 ? Scalar::Double : Scalar::Float;
      break;
    case spv::OpTypeStruct:
      member.structName = module.nameOf(type->result());
      for (std::size_t at = 1; std::string & own : module.memberNamesOf(type->result())) {
        if (auto inner = memberOfType(module, std::move(own), type->operands[at++]))
          member.members.push_back(std::move(*inner));
      }
      return member.members.empty() ? std::nullopt : std::optional(std::move(member));
    default: return std::nullopt;
  }
  member.scalarSize = type->operands[1] / 8;
  return member;
}

void appendNumbersOf(const SpirvModule& module, SpirvId constant, std::string& bytes) {
  const Instruction& it = *module.declarationOf(constant);
  const std::span rest = std::span(it.operands).subspan(2);
  if (it.op == spv::OpConstantComposite) {
    for (const SpirvId part : rest) appendNumbersOf(module, part, bytes);
    return;
  }
  const std::uint32_t truth = it.op == spv::OpConstantTrue;
  bytes += asText(std::as_bytes(it.op == spv::OpConstant ? rest : std::span(&truth, 1)));
}

// Spreads numbers that lie side by side to their places in the member.
std::string laidOutAs(Member member, std::string_view numbers) {
  member.offset = 0;
  std::string bytes(extentOf(member), '\0');
  for (const Member& part : flattened({&member, 1})) {
    const auto [count, stride] =
        part.dimensions.empty() ? Member::Dimension{1, 0} : part.dimensions[0];
    const std::size_t columnSize = std::size_t{part.type.rows} * part.scalarSize;
    for (std::size_t at = 0; at < std::size_t{count} * part.type.columns; ++at) {
      const std::size_t place = part.offset + at / part.type.columns * stride +
                                at % part.type.columns * part.matrixStride;
      numbers.remove_prefix(numbers.copy(&bytes[place], columnSize));
    }
  }
  return bytes;
}

}  // namespace

std::vector<SpirvId> looseVariablesOf(const SpirvModule& module) {
  std::vector<SpirvId> variables;
  for (const Instruction& it : module.declarations) {
    if (it.op == spv::OpVariable && it.operands[2] == spv::StorageClassUniformConstant &&
        !module.isOpaque(module.typeOfVariable(it.result())) &&
        !module.nameOf(it.result()).starts_with("gl_"))
      variables.push_back(it.result());
  }
  return variables;
}

std::vector<Member> looseUniformsOf(const SpirvModule& module) {
  std::vector<Member> members;
  for (const SpirvId variable : looseVariablesOf(module)) {
    auto member = memberOfType(module, module.nameOf(variable), module.typeOfVariable(variable));
    if (!member) continue;
    if (const SpirvWords& operands = module.declarationOf(variable)->operands; operands.size() > 3)
      appendNumbersOf(module, operands[3], member->initialValue);
    members.push_back(std::move(*member));
  }
  layOut(members, Packing::Std140);
  for (Member& member : members) {
    if (!member.initialValue.empty()) member.initialValue = laidOutAs(member, member.initialValue);
  }
  return members;
}

}  // namespace kiln::pipeline
