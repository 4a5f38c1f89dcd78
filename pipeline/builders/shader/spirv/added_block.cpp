#include "pipeline/builders/shader/spirv/added_block.hpp"

namespace kiln::pipeline {

AddedBlock::AddedBlock(SpirvModule& module, const std::string& name,
                       std::span<const Member> members)
    : module_(module),
      type_(addStruct(name, members)),
      variable_(module.addVariable(type_, spv::StorageClassUniform)) {
  module_.decorate(type_, spv::DecorationBlock);
}

SpirvId AddedBlock::addStruct(const std::string& name, std::span<const Member> members) {
  const SpirvId id = module_.newId();
  SpirvWords operands{id};
  for (std::uint32_t index = 0; const Member& member : members) {
    operands.push_back(addTypeOf(member, name));
    module_.setMemberName(id, index, member.name);
    const auto decorate = [&](SpirvWords words) {
      words.insert(words.begin(), {id, index});
      module_.decorations.push_back({spv::OpMemberDecorate, std::move(words)});
    };
    decorate({spv::DecorationOffset, member.offset});
    if (member.type.columns > 1) {
      decorate({member.type.isRowMajor != 0 ? spv::DecorationRowMajor : spv::DecorationColMajor});
      decorate({spv::DecorationMatrixStride, member.matrixStride});
    }
    ++index;
  }
  module_.declarations.push_back({spv::OpTypeStruct, std::move(operands)});
  module_.setName(id, name);
  return id;
}

// A struct is named after its place in the block. OpenGL wants the same name in both stages, and
// the source's name is taken by the struct that has no layout.
SpirvId AddedBlock::addTypeOf(const Member& member, const std::string& owner) {
  const auto [scalar, rows, columns, isRowMajor] = member.type;
  const std::uint32_t bits = 8 * member.scalarSize;
  SpirvId type = !member.members.empty() ? addStruct(owner + '_' + member.name, member.members)
                 : scalar == Scalar::Int || scalar == Scalar::Uint
                     ? module_.addType(spv::OpTypeInt, {bits, scalar == Scalar::Int})
                     : module_.addType(spv::OpTypeFloat, {bits});
  if (rows > 1) type = module_.addType(spv::OpTypeVector, {type, rows});
  if (columns > 1) type = module_.addType(spv::OpTypeMatrix, {type, columns});
  for (std::size_t depth = member.dimensions.size(); depth-- > 0;) {
    const SpirvId length = module_.addIndex(member.dimensions[depth].count);
    const SpirvId array = module_.newId();
    module_.declarations.push_back({spv::OpTypeArray, {array, std::exchange(type, array), length}});
    module_.decorate(array, spv::DecorationArrayStride, {member.dimensions[depth].stride});
  }
  return type;
}

AddedBlock::Place AddedBlock::memberOf(Place place, const std::string& name, SpirvId ownType) {
  const std::vector<std::string> names = module_.memberNamesOf(place.storedType);
  const auto index = static_cast<std::uint32_t>(std::ranges::find(names, name) - names.begin());
  place.indices.push_back(module_.addIndex(index));
  return {ownType, module_.declarationOf(place.storedType)->operands.at(index + 1),
          std::move(place.indices)};
}

AddedBlock::Place AddedBlock::partOf(Place place, SpirvId index) {
  const Instruction own = *module_.declarationOf(place.ownType);
  if (own.op == spv::OpTypeStruct) {
    const std::uint32_t number = module_.constantOf(index).value();
    return memberOf(std::move(place), module_.memberNamesOf(own.result()).at(number),
                    own.operands[number + 1]);
  }
  place.indices.push_back(index);
  return {own.operands[1], module_.declarationOf(place.storedType)->operands[1],
          std::move(place.indices)};
}

void AddedBlock::read(const Place& place, SpirvId result) {
  const Instruction own = *module_.declarationOf(place.ownType);
  if (own.op == spv::OpTypeStruct || own.op == spv::OpTypeArray) {
    const std::size_t count = own.op == spv::OpTypeStruct
                                  ? own.operands.size() - 1
                                  : module_.declarationOf(own.operands[2])->operands[2];
    SpirvWords operands{place.ownType, result};
    for (std::uint32_t index = 0; index < count; ++index)
      read(partOf(place, module_.addIndex(index)), operands.emplace_back(module_.newId()));
    return module_.functions.push_back({spv::OpCompositeConstruct, std::move(operands)});
  }
  const bool hasBools = place.ownType != place.storedType;
  const SpirvId stored = hasBools ? module_.newId() : result;
  emitLoad(module_, {place.storedType, stored, variable_, place.indices}, spv::StorageClassUniform);
  if (!hasBools) return;
  const SpirvId zero = module_.newId();
  module_.declarations.push_back({spv::OpConstantNull, {place.storedType, zero}});
  module_.functions.push_back({spv::OpINotEqual, {place.ownType, result, stored, zero}});
}

void AddedBlock::read(const Load& load, SpirvId type, const std::string& member) {
  Place place{type, type_};
  if (!member.empty()) place = memberOf(std::move(place), member, type);
  for (const SpirvId index : load.indices) place = partOf(std::move(place), index);
  read(place, load.result);
}

SpirvId AddedBlock::read(const std::string& member, SpirvId type) {
  const Load load{type, module_.newId()};
  read(load, type, member);
  return load.result;
}

}  // namespace kiln::pipeline
