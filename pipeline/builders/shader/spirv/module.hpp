#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <spirv.hpp>

namespace kiln::pipeline {

using SpirvWords = std::vector<std::uint32_t>;
using SpirvId = std::uint32_t;

struct Instruction {
  spv::Op op;
  SpirvWords operands;  // The result's type and id come first, where the instruction has them.

  // Returns the id that the instruction defines, or 0 if it defines none.
  SpirvId result() const;
  SpirvId resultType() const;
};

// The SPIR-V that glslang or the optimiser has made, in a form that is easy to edit. It is trusted.
// Adding to a part moves its instructions, so hold no reference across that.
struct SpirvModule {
  explicit SpirvModule(const SpirvWords& words);
  SpirvWords words() const;

  SpirvId newId() { return idBound++; }
  // The type, constant or global variable with this id; null if there is none.
  const Instruction* declarationOf(SpirvId id) const;
  SpirvId pointeeOf(SpirvId pointerType) const { return declarationOf(pointerType)->operands[2]; }
  SpirvId typeOfVariable(SpirvId id) const { return pointeeOf(declarationOf(id)->resultType()); }
  // Whether the type is a sampler or an image, or an array of those.
  bool isOpaque(SpirvId type) const;
  // Returns the value of a constant of 32 bits, or nothing for any other id.
  std::optional<std::uint32_t> constantOf(SpirvId id) const;
  std::string nameOf(SpirvId id) const;
  std::vector<std::string> memberNamesOf(SpirvId structType) const;
  // Returns the decoration's value, which is 0 for a decoration that takes none.
  std::optional<std::uint32_t> decorationOf(SpirvId id, spv::Decoration decoration) const;
  std::optional<std::uint32_t> decorationOf(SpirvId structType, std::uint32_t member,
                                            spv::Decoration decoration) const;
  // The global variables that a function mentions, among other ids.
  std::set<SpirvId> usedPointers() const;
  // Replaces each access chain that has no index by its base. Otherwise SPIRV-Cross would stop
  // looking for built-in variables there.
  void removeEmptyChains();

  // These functions return the id of an equal declaration, if the module has one.
  SpirvId addType(spv::Op op, const SpirvWords& arguments);
  SpirvId addIndex(std::uint32_t value);

  // Appends an instruction to the functions, and returns its result.
  SpirvId emit(spv::Op op, SpirvId type, const SpirvWords& arguments);

  void setName(SpirvId id, std::string_view name);
  void setMemberName(SpirvId structType, std::uint32_t member, std::string_view name);
  void decorate(SpirvId id, spv::Decoration decoration, const SpirvWords& values = {});
  void undecorate(SpirvId id, spv::Decoration decoration);
  // A new input or output joins the entry point's interface.
  SpirvId addVariable(SpirvId type, spv::StorageClass storage);
  // Removes a variable with its name and decorations. No function may mention it.
  void removeVariable(SpirvId id);
  // Removes the names and decorations of ids that are gone.
  void removeOrphans();

  std::uint32_t version;
  std::uint32_t generator;
  SpirvId idBound;
  // The parts of a module, in their order.
  std::vector<Instruction> preamble;
  std::vector<Instruction> names;
  std::vector<Instruction> decorations;
  std::vector<Instruction> declarations;
  std::vector<Instruction> functions;
};

// Between a text and the operands that hold it.
SpirvWords spirvText(std::string_view text);
std::string textAt(const Instruction& instruction, std::size_t firstOperand);

}  // namespace kiln::pipeline
