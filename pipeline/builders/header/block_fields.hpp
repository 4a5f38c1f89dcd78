// What the structs for C++ and for C have in common: which fields a block's members become, and
// which numbers those start with.
#pragma once

#include "pipeline/builders/header/cpp_names.hpp"
#include "pipeline/builders/shader/shader_interface.hpp"

namespace kiln::pipeline {

// Returns the fields of a struct of `size` bytes, with names that the languages accept. A matrix
// becomes an array of vectors, and each gap becomes a field of bytes, for which isGap holds.
std::vector<Member> fieldsOf(std::span<const Member> members, std::uint64_t size,
                             const Resource& block);
inline bool isGap(const Member& field) { return field.scalarSize == 0 && field.members.empty(); }

// Returns the bytes that a field takes up, without padding after it.
std::uint64_t cppSizeOf(const Member& member);
Member elementOf(Member array);
std::string scalarTypeOf(const Member& member, HeaderLanguage language);

// A struct inside a block, which is defined once however many members have it.
struct InnerStruct {
  std::vector<Member> members;
  std::uint64_t size;
  std::string name;
};

// One number or vector inside a field.
struct InitialValue {
  std::string place;  // It leads there from the field, as in "[1].value".
  Words numbers;      // These are literals.
};

// Returns none for a field that its source leaves at zero.
std::vector<InitialValue> initialValuesOf(const Member& field, HeaderLanguage language);

}  // namespace kiln::pipeline
