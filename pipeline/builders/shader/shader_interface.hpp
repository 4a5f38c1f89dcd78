#pragma once

// All that one shader has to agree on with the other stage, a mesh and the game. It is a shader
// job's summary, and the source of a native file's reflection.

#include <optional>
#include <string>
#include <vector>

#include "kiln/shader.hpp"
#include "pipeline/base/diagnostic.hpp"
#include "pipeline/builders/job_record.hpp"
#include "pipeline/builders/shader/stages.hpp"

namespace kiln::pipeline {

// What variables and resources have in common.
struct Declared {
  // The name is as in the source, or "Block.member" for a member of an `in` or `out` block.
  std::string name;
  std::string codeName;
  std::uint32_t id = 0;  // The variable's id in the SPIR-V.
  Location where;
  std::uint32_t count = 1;      // An array has its number of elements here.
  std::uint32_t slot = noSlot;  // A variable's location, or a resource's binding.
  bool isExplicit = false;      // Whether the source gives the slot.
  bool isUsed = false;
};

enum class Interpolation : std::uint8_t { Smooth, Flat, NoPerspective };

struct Variable : Declared {
  DataType type;
  std::vector<std::uint32_t> dimensions;  // The outermost first.
  std::uint32_t component = 0;
  Interpolation interpolation = Interpolation::Smooth;
  std::optional<Semantic> attribute;

  std::uint32_t locationCount() const { return count * type.columns; }
};

struct Member {
  struct Dimension {
    std::uint32_t count;
    std::uint32_t stride;

    bool operator==(const Dimension&) const = default;
  };

  std::string name;
  DataType type;
  std::uint32_t scalarSize = 4;
  std::string structName;
  std::vector<Member> members;  // Only a struct has members.
  std::uint32_t offset = 0;     // The offset in bytes within the block or struct that holds it.
  std::uint32_t matrixStride = 0;
  std::vector<Dimension> dimensions;  // The outermost first.
  std::string
      initialValue;  // The bytes from `offset` on, for a loose uniform that has an initialiser.

  bool operator==(const Member&) const = default;
};

// clang-format off
template <typename Wire> void fields(Wire& wire, Member& it) { wire(it.name, it.type, it.scalarSize, it.structName, it.members, it.offset, it.matrixStride, it.dimensions, it.initialValue); }
// clang-format on

struct Resource : Declared {
  ResourceKind kind = ResourceKind::Block;
  std::uint32_t set = 0;
  TextureType texture;
  // Of a block or a storage buffer. An array with no size is the last, and counts as one element.
  std::vector<Member> members;
  bool endsUnsized = false;
  bool isWritable = false;
  bool hasMovedMembers = false;  // They are push constants that std140 has put at other offsets.

  // Whether Direct3D has it in a register `u`.
  bool isUav() const { return isWritable || kind == ResourceKind::StorageImage; }
  bool isBlock() const { return kind <= ResourceKind::PushConstants; }
  bool isLoose() const { return isBlock() && name == looseUniformsName; }
};

struct ShaderInterface {
  Stage stage = Stage::Vertex;
  Target target = Target::OpenGl;
  bool isPortable = false;
  bool placesVaryings = true;     // False where the built code pairs them by name.
  std::uint32_t glslVersion = 0;  // Of the code that a portable shader becomes, if that is GLSL.
  std::array<std::uint32_t, 3> workgroupSize{};
  std::uint32_t clipDistanceCount = 0;  // It is 0 unless the code uses gl_ClipDistance.
  // The setting `convention`, for a portable shader whose meaning depends on it.
  std::optional<bool> hasOpenGlConvention;
  // Each in the order of its declarations.
  std::vector<Variable> inputs;
  std::vector<Variable> outputs;
  std::vector<Resource> resources;

  const ShaderRules& rules() const { return shaderRulesOf(target); }
  // Whether Kiln writes the slots into the code, and so can choose them.
  bool isMovable() const { return isPortable || rules().language == Language::Spirv; }
  // Returns the variables that pass between the vertex and the fragment stage.
  std::vector<Variable>& varyings() { return stageInfo(stage).readsVertices ? outputs : inputs; }
  const std::vector<Variable>& varyings() const {
    return stageInfo(stage).readsVertices ? outputs : inputs;
  }
};

std::string summaryOf(const ShaderInterface& shader);
// Reads the interface from a shader's summary, which must not be empty.
ShaderInterface interfaceIn(const Summary& summary);

// Returns GLSL's name for the type, such as "vec3" or "mat2x4".
std::string typeNameOf(DataType type);
// Returns the type's name with an array's dimensions, such as "vec3[2]".
std::string typeNameOf(const Variable& variable);

}  // namespace kiln::pipeline
