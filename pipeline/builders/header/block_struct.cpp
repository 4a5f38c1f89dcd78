#include "pipeline/builders/header/block_struct.hpp"

#include <cmath>

#include <fmt/core.h>

#include "pipeline/base/text/text.hpp"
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

std::string literalOf(const Member& member, Bytes bytes) {
  const auto fraction = [](auto number, const char* suffix) {
    if (std::isfinite(number)) return fmt::format("{:#}{}", number, suffix);
    return fmt::format("{}std::numeric_limits<float>::{}()", number < 0 ? "-" : "",
                       std::isnan(number) ? "quiet_NaN" : "infinity");
  };
  switch (member.type.scalar) {
    case Scalar::Float: return fraction(recordAt<float>(bytes), "f");
    case Scalar::Double: return fraction(recordAt<double>(bytes), "");
    case Scalar::Int: return std::to_string(recordAt<std::int32_t>(bytes));
    default: return std::to_string(recordAt<std::uint32_t>(bytes)) + 'u';
  }
}

// Returns statements that give `place`, which takes up `size` bytes, the member's value in `bytes`.
// They reach each number by name, which is shorter than a list of initialisers with all the
// padding.
std::string assignmentsTo(const std::string& place, const Member& whole, std::uint64_t size,
                          Bytes bytes) {
  const Member member = withoutMatrix(whole);
  const std::string own = size == cppSizeOf(member) ? place : place + ".value";
  std::string text;
  if (!member.dimensions.empty()) {
    const auto [count, stride] = member.dimensions[0];
    for (std::size_t at = 0; at < count; ++at)
      text += assignmentsTo(fmt::format("{}[{}]", own, at), elementOf(member), stride,
                            bytes.subspan(at * stride));
    return text;
  }
  CppScope scope;
  for (const Member& inner : member.members)
    text += assignmentsTo(place + '.' + scope.claim(inner.name, inner.name, {}), inner,
                          cppSizeOf(withoutMatrix(inner)), bytes.subspan(inner.offset));
  if (!member.members.empty()) return text;
  Words numbers;
  for (std::size_t row = 0; row < member.type.rows; ++row)
    numbers.push_back(literalOf(member, bytes.subspan(row * member.scalarSize)));
  return fmt::format(" {} = {{{}}};", own, join(numbers, ", "));
}

std::string initialiserOf(const Member& field, std::string_view type) {
  if (field.initialValue.empty()) return "{}";
  return fmt::format(
      " = [] {{ {} it{{}};{} return it; }}()", type,
      assignmentsTo("it", field, cppSizeOf(field), std::as_bytes(std::span(field.initialValue))));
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
      const std::string type = typeOf(field, cppSizeOf(field));
      body += fmt::format("{}{} {}{};\n", indent, type, field.name, initialiserOf(field, type));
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
