#include "pipeline/builders/shader/spirv/module.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

namespace kiln::pipeline {
namespace {

constexpr std::size_t headerSize = 5;

std::vector<Instruction>& partFor(spv::Op op, SpirvModule& module) {
  if (op == spv::OpFunction || !module.functions.empty()) return module.functions;
  switch (op) {
    case spv::OpCapability:
    case spv::OpExtension:
    case spv::OpExtInstImport:
    case spv::OpMemoryModel:
    case spv::OpEntryPoint:
    case spv::OpExecutionMode:
    case spv::OpExecutionModeId: return module.preamble;
    case spv::OpString:
    case spv::OpSource:
    case spv::OpSourceExtension:
    case spv::OpName:
    case spv::OpMemberName: return module.names;
    case spv::OpDecorate:
    case spv::OpDecorateId:
    case spv::OpDecorateString:
    case spv::OpMemberDecorate:
    case spv::OpMemberDecorateString: return module.decorations;
    default: return module.declarations;
  }
}

bool startsWith(const Instruction& instruction, spv::Op op,
                std::initializer_list<std::uint32_t> first) {
  return instruction.op == op && instruction.operands.size() >= first.size() &&
         std::equal(first.begin(), first.end(), instruction.operands.begin());
}

std::optional<std::uint32_t> operandAfter(const std::vector<Instruction>& part, spv::Op op,
                                          std::initializer_list<std::uint32_t> first) {
  for (const Instruction& it : part) {
    if (startsWith(it, op, first))
      return it.operands.size() > first.size() ? it.operands[first.size()] : 0;
  }
  return std::nullopt;
}

Instruction& entryPointOf(SpirvModule& module) {
  return *std::ranges::find(module.preamble, spv::OpEntryPoint, &Instruction::op);
}

// The operands that may be pointers. Others may be literals that look like ids.
template <typename MaybeConst>
auto pointersIn(MaybeConst& instruction) -> decltype(std::span(instruction.operands)) {
  const std::span operands(instruction.operands);
  if (instruction.op >= spv::OpAtomicLoad && instruction.op <= spv::OpAtomicXor) return operands;
  switch (instruction.op) {
    case spv::OpStore: return operands.first(1);
    case spv::OpCopyMemory: return operands.first(2);
    case spv::OpLoad:
    case spv::OpAccessChain:
    case spv::OpArrayLength:
    case spv::OpImageTexelPointer: return operands.subspan(2, 1);
    case spv::OpFunctionCall: return operands.subspan(3);
    case spv::OpExtInst: return operands.subspan(4);
    default: return {};
  }
}

}  // namespace

SpirvId Instruction::result() const {
  bool hasResult = false;
  bool hasType = false;
  spv::HasResultAndType(op, &hasResult, &hasType);
  return hasResult ? operands[hasType ? 1 : 0] : 0;
}

SpirvId Instruction::resultType() const {
  bool hasResult = false;
  bool hasType = false;
  spv::HasResultAndType(op, &hasResult, &hasType);
  return hasType ? operands[0] : 0;
}

SpirvModule::SpirvModule(const SpirvWords& words)
    : version(words[1]), generator(words[2]), idBound(words[3]) {
  for (auto at = words.begin() + headerSize; at < words.end(); at += *at >> spv::WordCountShift) {
    const auto op = static_cast<spv::Op>(*at & spv::OpCodeMask);
    partFor(op, *this).push_back({op, {at + 1, at + (*at >> spv::WordCountShift)}});
  }
}

SpirvWords SpirvModule::words() const {
  SpirvWords words{spv::MagicNumber, version, generator, idBound, 0};
  for (const auto* part : {&preamble, &names, &decorations, &declarations, &functions}) {
    for (const auto& [op, operands] : *part) {
      words.push_back(static_cast<std::uint32_t>(operands.size() + 1) << spv::WordCountShift | op);
      words.insert(words.end(), operands.begin(), operands.end());
    }
  }
  return words;
}

const Instruction* SpirvModule::declarationOf(SpirvId id) const {
  const auto found = std::ranges::find(declarations, id, &Instruction::result);
  return found == declarations.end() ? nullptr : &*found;
}

bool SpirvModule::isOpaque(SpirvId type) const {
  const auto& [op, operands] = *declarationOf(type);
  if (op == spv::OpTypeArray || op == spv::OpTypeRuntimeArray) return isOpaque(operands[1]);
  return op == spv::OpTypeImage || op == spv::OpTypeSampler || op == spv::OpTypeSampledImage;
}

std::optional<std::uint32_t> SpirvModule::constantOf(SpirvId id) const {
  const Instruction* it = declarationOf(id);
  return it != nullptr && it->op == spv::OpConstant ? std::optional(it->operands[2]) : std::nullopt;
}

std::vector<std::string> SpirvModule::memberNamesOf(SpirvId structType) const {
  std::vector<std::string> all(declarationOf(structType)->operands.size() - 1);
  for (const Instruction& name : names) {
    if (startsWith(name, spv::OpMemberName, {structType})) all[name.operands[1]] = textAt(name, 2);
  }
  return all;
}

std::string SpirvModule::nameOf(SpirvId id) const {
  for (const Instruction& name : names) {
    if (startsWith(name, spv::OpName, {id})) return textAt(name, 1);
  }
  return {};
}

std::optional<std::uint32_t> SpirvModule::decorationOf(SpirvId id,
                                                       spv::Decoration decoration) const {
  return operandAfter(decorations, spv::OpDecorate, {id, decoration});
}

std::optional<std::uint32_t> SpirvModule::decorationOf(SpirvId structType, std::uint32_t member,
                                                       spv::Decoration decoration) const {
  return operandAfter(decorations, spv::OpMemberDecorate, {structType, member, decoration});
}

std::set<SpirvId> SpirvModule::usedPointers() const {
  std::set<SpirvId> used;
  for (const Instruction& instruction : functions) {
    for (const SpirvId pointer : pointersIn(instruction)) used.insert(pointer);
  }
  return used;
}

void SpirvModule::removeEmptyChains() {
  std::map<SpirvId, SpirvId> bases;
  for (Instruction& instruction : std::exchange(functions, {})) {
    for (SpirvId& pointer : pointersIn(instruction))
      pointer = bases.contains(pointer) ? bases.at(pointer) : pointer;
    if (instruction.op == spv::OpAccessChain && instruction.operands.size() == 3) {
      bases[instruction.result()] = instruction.operands[2];
    } else {
      functions.push_back(std::move(instruction));
    }
  }
}

SpirvId SpirvModule::addType(spv::Op op, const SpirvWords& arguments) {
  for (const Instruction& type : declarations) {
    if (type.op == op && std::ranges::equal(std::span(type.operands).subspan(1), arguments))
      return type.result();
  }
  SpirvWords& operands = declarations.emplace_back(Instruction{op, {newId()}}).operands;
  operands.insert(operands.end(), arguments.begin(), arguments.end());
  return operands.front();
}

SpirvId SpirvModule::addIndex(std::uint32_t value) {
  const SpirvId type = addType(spv::OpTypeInt, {32, 1});
  for (const Instruction& constant : declarations) {
    if (startsWith(constant, spv::OpConstant, {type}) && constant.operands[2] == value)
      return constant.result();
  }
  return declarations.emplace_back(Instruction{spv::OpConstant, {type, newId(), value}}).result();
}

SpirvId SpirvModule::emit(spv::Op op, SpirvId type, const SpirvWords& arguments) {
  SpirvWords& operands = functions.emplace_back(Instruction{op, {type, newId()}}).operands;
  operands.insert(operands.end(), arguments.begin(), arguments.end());
  return operands[1];
}

void SpirvModule::setMemberName(SpirvId structType, std::uint32_t member, std::string_view name) {
  SpirvWords operands = spirvText(name);
  operands.insert(operands.begin(), {structType, member});
  names.push_back({spv::OpMemberName, std::move(operands)});
}

void SpirvModule::setName(SpirvId id, std::string_view name) {
  std::erase_if(names, [&](const Instruction& it) { return startsWith(it, spv::OpName, {id}); });
  SpirvWords operands = spirvText(name);
  operands.insert(operands.begin(), id);
  names.push_back({spv::OpName, std::move(operands)});
}

void SpirvModule::undecorate(SpirvId id, spv::Decoration decoration) {
  std::erase_if(decorations, [&](const Instruction& it) {
    return startsWith(it, spv::OpDecorate, {id, decoration});
  });
}

void SpirvModule::decorate(SpirvId id, spv::Decoration decoration, const SpirvWords& values) {
  undecorate(id, decoration);
  SpirvWords& operands =
      decorations.emplace_back(Instruction{spv::OpDecorate, {id, decoration}}).operands;
  operands.insert(operands.end(), values.begin(), values.end());
}

SpirvId SpirvModule::addVariable(SpirvId type, spv::StorageClass storage) {
  const SpirvId pointer = addType(spv::OpTypePointer, {storage, type});
  const SpirvId id = newId();
  declarations.push_back({spv::OpVariable, {pointer, id, storage}});
  if (storage == spv::StorageClassInput || storage == spv::StorageClassOutput)
    entryPointOf(*this).operands.push_back(id);
  return id;
}

void SpirvModule::removeVariable(SpirvId id) {
  const auto isAboutIt = [&](const Instruction& it) {
    return it.op != spv::OpSource && it.op != spv::OpSourceExtension && it.operands[0] == id;
  };
  std::erase_if(names, isAboutIt);
  std::erase_if(decorations, isAboutIt);
  std::erase_if(declarations, [&](const Instruction& it) { return it.result() == id; });
  Instruction& entry = entryPointOf(*this);
  const auto variables = entry.operands.begin() + 2 + std::ssize(spirvText(textAt(entry, 2)));
  entry.operands.erase(std::remove(variables, entry.operands.end(), id), entry.operands.end());
}

void SpirvModule::removeOrphans() {
  std::vector<bool> isThere(idBound);
  for (const auto* part : {&names, &declarations, &functions}) {
    for (const Instruction& it : *part) isThere[it.result()] = true;
  }
  const auto isOrphan = [&](const Instruction& it) {
    return it.op != spv::OpSource && it.op != spv::OpSourceExtension && !isThere[it.operands[0]];
  };
  std::erase_if(names, isOrphan);
  std::erase_if(decorations, isOrphan);
}

SpirvWords spirvText(std::string_view text) {
  SpirvWords words(text.size() / sizeof(std::uint32_t) + 1);
  text.copy(reinterpret_cast<char*>(words.data()), text.size());
  return words;
}

std::string textAt(const Instruction& instruction, std::size_t firstOperand) {
  return reinterpret_cast<const char*>(&instruction.operands[firstOperand]);
}

}  // namespace kiln::pipeline
