#include "pipeline/builders/material/block_writer.hpp"

#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/shader/reflect/block_layout.hpp"
#include "pipeline/script/fields.hpp"

namespace kiln::pipeline {
namespace {

double numberFor(Scalar scalar, Value value) {
  if (scalar == Scalar::Float) return floatOr(value, 0);
  if (scalar == Scalar::Uint)  // A bool is one, too.
    return value.kind() == ValueKind::Boolean ? value.boolean()
                                              : static_cast<double>(wholeNumber(value));
  const double number = value.number();
  if (scalar == Scalar::Int &&
      (number != std::floor(number) || number < INT32_MIN || number > INT32_MAX))
    value.expected("a whole number of 32 bits");
  return number;
}

// A matrix may be one list, or a list of its columns.
std::vector<double> numbersIn(Value value, const Member& member) {
  const DataType type = member.type;
  const std::size_t count = std::size_t{type.rows} * type.columns;
  if (type.scalar == Scalar::Other)
    value.reject("is of a type that a material cannot set", "use numbers of 32 or 64 bits");
  std::vector<Value> items = value.isTable() ? itemsOf(value) : std::vector{value};
  if (type.columns > 1 &&
      std::ranges::all_of(items, [&](Value it) { return it.itemCount() == type.rows; })) {
    for (const Value column : std::exchange(items, {}))
      std::ranges::copy(itemsOf(column), std::back_inserter(items));
  }
  if (items.size() != count || value.isText()) {
    value.reject(
        fmt::format("is {}, and the shaders declare it as {}",
                    value.isTable() ? counted(items.size(), "number", "numbers") : value.describe(),
                    typeNameOf(type)),
        count == 1 ? "give one number" : fmt::format("give a list of {} numbers", count));
  }
  std::vector<double> numbers;
  numbers.reserve(count);
  for (const Value item : items) numbers.push_back(numberFor(type.scalar, item));
  return numbers;
}

struct Writer {
  void write(const Member& member, std::size_t depth, std::size_t offset, Value value) {
    if (depth < member.dimensions.size()) {
      const auto [count, stride] = member.dimensions[depth];
      if (value.itemCount() != count)
        value.reject(fmt::format("has {}, and the shaders declare an array of {}",
                                 counted(value.itemCount(), "item", "items"), count));
      for (const Value item : itemsOf(value))
        write(member, depth + 1, std::exchange(offset, offset + stride), item);
    } else if (member.members.empty()) {
      writeNumbers(member, offset, numbersIn(value, member), block);
    } else {
      writeStruct(member, offset, value);
    }
  }

  void writeStruct(const Member& member, std::size_t offset, Value value) {
    std::vector<std::string_view> names;
    for (const Member& part : member.members) names.emplace_back(part.name);
    std::vector<Value> fields(names.size());
    findKnownFields(value, names, fields);
    for (std::size_t at = 0; at < fields.size(); ++at) {
      const Member& part = member.members[at];
      if (fields[at]) write(part, 0, offset + part.offset, fields[at]);
      if (!fields[at] && !isPadding(part))
        unset.push_back(fmt::format("{}.{}", member.name, part.name));
    }
  }

  std::string& block;
  std::vector<std::string>& unset;
};

}  // namespace

void writeNumbers(const Member& member, std::size_t offset, std::span<const double> numbers,
                  std::string& block) {
  const DataType type = member.type;
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    const std::size_t row = at % type.rows;
    const std::size_t column = at / type.rows;
    const bool byRows = type.isRowMajor != 0 && type.columns > 1;
    const std::size_t place = offset + (byRows ? row : column) * member.matrixStride +
                              (byRows ? column : row) * member.scalarSize;
    const auto put = [&](auto number) {
      block.replace(place, sizeof(number), reinterpret_cast<const char*>(&number), sizeof(number));
    };
    if (type.scalar == Scalar::Float) put(static_cast<float>(numbers[at]));
    if (type.scalar == Scalar::Int) put(static_cast<std::int32_t>(numbers[at]));
    if (type.scalar == Scalar::Uint) put(static_cast<std::uint32_t>(numbers[at]));
    if (type.scalar == Scalar::Double) put(numbers[at]);
  }
}

void writeValue(const Member& member, Value value, std::string& block,
                std::vector<std::string>& unset) {
  Writer{block, unset}.write(member, 0, member.offset, value);
}

}  // namespace kiln::pipeline
