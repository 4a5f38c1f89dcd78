#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/header/block_fields.hpp"
#include "pipeline/builders/header/block_struct.hpp"
#include "pipeline/builders/shader/reflect/block_layout.hpp"

namespace kiln::pipeline {
namespace {

std::string initialiserOf(const Member& field, std::string_view type) {
  std::string statements;
  for (const auto& [place, numbers] : initialValuesOf(field, HeaderLanguage::Cpp))
    statements += fmt::format(" it{} = {{{}}};", place, join(numbers, ", "));
  return statements.empty()
             ? "{}"
             : fmt::format(" = [] {{ {} it{{}};{} return it; }}()", type, statements);
}

// The structs inside a block are nested in its own, side by side.
class StructWriter {
 public:
  StructWriter(const Resource& block, const std::string& name) : block_(block), name_(name) {}

  std::string write() {
    reserveNames(block_.members);
    types_.invent(name_);
    const std::string body = bodyOf(block_.members, blockSizeOf(block_.members), name_, "  ");
    return fmt::format("struct {} {{\n{}{}}};\n{}", name_, nestedTypes_, body, assertions_);
  }

 private:
  // C++ lets no member have the name of a type that its struct uses.
  void reserveNames(std::span<const Member> members) {
    for (const Member& member : members) {
      types_.invent(member.name);
      reserveNames(member.members);
    }
  }

  std::string bodyOf(std::span<const Member> members, std::uint64_t size, const std::string& owner,
                     std::string_view indent) {
    std::string body;
    for (const Member& field : fieldsOf(members, size, block_)) {
      if (isGap(field)) {
        body += fmt::format("{}unsigned char {}[{}]{{}};\n", indent, field.name, cppSizeOf(field));
        continue;
      }
      const std::string type = typeOf(field, cppSizeOf(field));
      body += fmt::format("{}{} {}{};\n", indent, type, field.name, initialiserOf(field, type));
      assertions_ +=
          fmt::format("static_assert(offsetof({}, {}) == {});\n", owner, field.name, field.offset);
    }
    assertions_ += fmt::format("static_assert(sizeof({}) == {});\n", owner, size);
    return body;
  }

  // It takes up exactly `size` bytes.
  std::string typeOf(const Member& member, std::uint64_t size) {
    if (member.dimensions.empty() && !member.members.empty()) return nestedType(member, size);
    std::string type = scalarTypeOf(member, HeaderLanguage::Cpp);
    if (!member.dimensions.empty()) {
      type =
          fmt::format("std::array<{}, {}>", typeOf(elementOf(member), member.dimensions[0].stride),
                      member.dimensions[0].count);
    } else if (member.type.rows > 1) {
      type = fmt::format("std::array<{}, {}>", type, member.type.rows);
    }
    return size == cppSizeOf(member) ? type : fmt::format("Padded<{}, {}>", type, size);
  }

  std::string nestedType(const Member& member, std::uint64_t size) {
    for (const InnerStruct& known : nested_) {
      if (known.members == member.members && known.size == size) return known.name;
    }
    std::string name = types_.invent(member.structName);
    const std::string body =
        bodyOf(member.members, size, fmt::format("{}::{}", name_, name), "    ");
    nestedTypes_ += fmt::format("  struct {} {{\n{}  }};\n\n", name, body);
    nested_.push_back({member.members, size, name});
    return name;
  }

  const Resource& block_;
  const std::string& name_;
  CppScope types_;
  std::vector<InnerStruct> nested_;
  std::string nestedTypes_;
  std::string assertions_;
};

}  // namespace

const std::string_view paddedTemplate =
    R"(// An element of an array, or a column of a matrix, that is shorter than its stride.
template <typename Value, std::size_t Stride>
struct Padded {
  Value value{};
  unsigned char padding[Stride - sizeof(Value)]{};
};
)";

std::string cppStructFor(const Resource& block, const std::string& name) {
  return StructWriter(block, name).write();
}

}  // namespace kiln::pipeline
