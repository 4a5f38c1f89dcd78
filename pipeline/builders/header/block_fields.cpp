#include "pipeline/builders/header/block_fields.hpp"

#include <cmath>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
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

std::string literalOf(const Member& member, Bytes bytes, HeaderLanguage language) {
  const auto fraction = [&](auto number, const char* suffix) {
    if (std::isfinite(number)) return fmt::format("{:#}{}", number, suffix);
    const std::string sign = number < 0 ? "-" : "";
    if (language == HeaderLanguage::C) return sign + (std::isnan(number) ? "NAN" : "INFINITY");
    return fmt::format("{}std::numeric_limits<float>::{}()", sign,
                       std::isnan(number) ? "quiet_NaN" : "infinity");
  };
  switch (member.type.scalar) {
    case Scalar::Float: return fraction(recordAt<float>(bytes), "f");
    case Scalar::Double: return fraction(recordAt<double>(bytes), "");
    case Scalar::Int: return std::to_string(recordAt<std::int32_t>(bytes));
    default: return std::to_string(recordAt<std::uint32_t>(bytes)) + 'u';
  }
}

// `place` takes up `size` bytes. Reaching each number by name is shorter than a list of
// initialisers with all the padding.
void addInitialValues(const std::string& place, const Member& whole, std::uint64_t size,
                      Bytes bytes, HeaderLanguage language, std::vector<InitialValue>& values) {
  const Member member = withoutMatrix(whole);
  const std::string own = size == cppSizeOf(member) ? place : place + ".value";
  if (!member.dimensions.empty()) {
    const auto [count, stride] = member.dimensions[0];
    for (std::size_t at = 0; at < count; ++at)
      addInitialValues(fmt::format("{}[{}]", own, at), elementOf(member), stride,
                       bytes.subspan(at * stride), language, values);
    return;
  }
  CppScope scope;
  for (const Member& inner : member.members)
    addInitialValues(place + '.' + scope.claim(inner.name, inner.name, {}), inner,
                     cppSizeOf(withoutMatrix(inner)), bytes.subspan(inner.offset), language,
                     values);
  if (!member.members.empty()) return;
  Words& numbers = values.emplace_back(InitialValue{own}).numbers;
  for (std::size_t row = 0; row < member.type.rows; ++row)
    numbers.push_back(literalOf(member, bytes.subspan(row * member.scalarSize), language));
}

}  // namespace

std::vector<Member> fieldsOf(std::span<const Member> members, std::uint64_t size,
                             const Resource& block) {
  std::vector<Member> own;
  addAllFitting(members, size, own);
  CppScope scope;
  for (Member& field : own)
    field.name = scope.claim(
        field.name,
        fmt::format("the member {} at offset {} of {}", field.name, field.offset, block.name),
        block.where);
  std::vector<Member> fields;
  std::uint64_t end = 0;
  const auto padTo = [&](std::uint64_t offset) {
    if (offset <= end) return;
    Member& gap = fields.emplace_back();
    gap.name = scope.invent(fmt::format("padding{}", end));
    gap.scalarSize = 0;
    gap.dimensions = {{static_cast<std::uint32_t>(offset - end), 1}};
  };
  for (Member& field : own) {
    padTo(field.offset);
    end = field.offset + cppSizeOf(field);
    fields.push_back(std::move(field));
  }
  padTo(size);
  return fields;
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

std::string scalarTypeOf(const Member& member, HeaderLanguage language) {
  if (member.type.scalar == Scalar::Float) return "float";
  if (member.type.scalar == Scalar::Double) return "double";
  return fmt::format("{}{}int{}_t", language == HeaderLanguage::C ? "" : "std::",
                     member.type.scalar == Scalar::Int ? "" : "u", 8 * member.scalarSize);
}

std::vector<InitialValue> initialValuesOf(const Member& field, HeaderLanguage language) {
  std::vector<InitialValue> values;
  if (!field.initialValue.empty())
    addInitialValues("", field, cppSizeOf(field), bytesOf(field.initialValue), language, values);
  return values;
}

}  // namespace kiln::pipeline
