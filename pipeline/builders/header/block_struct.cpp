#include "pipeline/builders/header/block_struct.hpp"

#include <fmt/core.h>

#include "pipeline/builders/header/cpp_names.hpp"
#include "pipeline/builders/shader/reflect/block_layout.hpp"

namespace kiln::pipeline {
namespace {

// As an array of the vectors that it is stored as.
Member withoutMatrix(Member member) {
  DataType& type = member.type;
  if (type.columns == 1) return member;
  if (type.isRowMajor != 0) std::swap(type.rows, type.columns);
  member.dimensions.push_back({type.columns, member.matrixStride});
  type = {type.scalar, type.rows};
  return member;
}

std::uint64_t cppSizeOf(const Member& member) {
  if (!member.dimensions.empty())
    return std::uint64_t{member.dimensions[0].count} * member.dimensions[0].stride;
  return member.members.empty() ? extentOf(member) : blockSizeOf(member.members);
}

Member elementOf(Member array) {
  array.dimensions.erase(array.dimensions.begin());
  return array;
}

// HLSL lets the next member start in the padding at the end of this one, which no C++ type allows.
// Such an array is split before its last element, and such a struct into its members.
void addFitting(const Member& whole, std::uint64_t end, std::vector<Member>& fields);

void addAllFitting(std::span<const Member> members, std::uint64_t end,
                   std::vector<Member>& fields) {
  for (std::size_t index = 0; index < members.size(); ++index) {
    addFitting(members[index], index + 1 < members.size() ? members[index + 1].offset : end,
               fields);
  }
}

void addFitting(const Member& whole, std::uint64_t end, std::vector<Member>& fields) {
  Member member = withoutMatrix(whole);
  if (member.offset + cppSizeOf(member) <= end) return fields.push_back(std::move(member));
  if (member.dimensions.empty()) {
    for (Member& inner : member.members) {
      inner.name = member.name + '_' + inner.name;
      inner.offset += member.offset;
    }
    return addAllFitting(member.members, end, fields);
  }
  Member last = elementOf(member);
  auto& [count, stride] = member.dimensions.front();
  last.name += "_last";
  last.offset += --count * stride;
  if (count > 0) fields.push_back(std::move(member));
  addFitting(last, end, fields);
}

std::string scalarTypeOf(const Member& member) {
  const std::uint32_t bits = 8 * member.scalarSize;
  if (member.type.scalar == Scalar::Float) return "float";
  if (member.type.scalar == Scalar::Double) return "double";
  return fmt::format("std::{}int{}_t", member.type.scalar == Scalar::Int ? "" : "u", bits);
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
  struct Nested {
    std::vector<Member> members;
    std::uint64_t size;
    std::string name;
  };

  // C++ lets no member have the name of a type that its struct uses.
  void reserveNames(std::span<const Member> members) {
    for (const Member& member : members) {
      types_.invent(member.name);
      reserveNames(member.members);
    }
  }

  std::string bodyOf(std::span<const Member> members, std::uint64_t size, const std::string& owner,
                     std::string_view indent) {
    std::vector<Member> fields;
    addAllFitting(members, size, fields);
    CppScope scope;
    for (Member& field : fields) {
      field.name = scope.claim(
          field.name,
          fmt::format("the member {} at offset {} of {}", field.name, field.offset, block_.name),
          block_.where);
    }
    std::string body;
    std::uint64_t end = 0;
    const auto padTo = [&](std::uint64_t offset) {
      if (offset > end)
        body += fmt::format("{}unsigned char {}[{}]{{}};\n", indent,
                            scope.invent(fmt::format("padding{}", end)), offset - end);
    };
    for (const Member& field : fields) {
      padTo(field.offset);
      body += fmt::format("{}{} {}{{}};\n", indent, typeOf(field, cppSizeOf(field)), field.name);
      assertions_ +=
          fmt::format("static_assert(offsetof({}, {}) == {});\n", owner, field.name, field.offset);
      end = field.offset + cppSizeOf(field);
    }
    padTo(size);
    assertions_ += fmt::format("static_assert(sizeof({}) == {});\n", owner, size);
    return body;
  }

  // It takes up exactly `size` bytes.
  std::string typeOf(const Member& member, std::uint64_t size) {
    if (member.dimensions.empty() && !member.members.empty()) return nestedType(member, size);
    std::string type = scalarTypeOf(member);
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
    for (const Nested& known : nested_) {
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
  std::vector<Nested> nested_;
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

std::string structFor(const Resource& block, const std::string& cppName) {
  return StructWriter(block, cppName).write();
}

}  // namespace kiln::pipeline
