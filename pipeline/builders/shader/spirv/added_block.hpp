#pragma once

#include "pipeline/builders/shader/shader_interface.hpp"
#include "pipeline/builders/shader/spirv/loads.hpp"

namespace kiln::pipeline {

// A uniform block that Kiln adds to a shader, to hold what the source keeps elsewhere.
class AddedBlock {
 public:
  // The members must have their offsets and strides.
  AddedBlock(SpirvModule& module, const std::string& name, std::span<const Member> members);

  SpirvId variable() const { return variable_; }
  // Replaces a load from an old variable of `type` with a read of `member`, or of the whole block
  // if `member` is empty. A struct's members are matched by name.
  void read(const Load& load, SpirvId type, const std::string& member = {});
  // Returns the value of a member that is a number, a vector or a matrix.
  SpirvId read(const std::string& member, SpirvId type);

 private:
  // A part of the block. The shader's own type for it has no layout, and may have bools.
  struct Place {
    SpirvId ownType;
    SpirvId storedType;
    SpirvWords indices;
  };

  SpirvId addStruct(const std::string& name, std::span<const Member> members);
  SpirvId addTypeOf(const Member& member, const std::string& owner);
  Place memberOf(Place place, const std::string& name, SpirvId ownType);
  Place partOf(Place place, SpirvId index);
  void read(const Place& place, SpirvId result);

  SpirvModule& module_;
  SpirvId type_;
  SpirvId variable_;
};

}  // namespace kiln::pipeline
