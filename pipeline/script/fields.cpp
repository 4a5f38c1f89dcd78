#include "pipeline/script/fields.hpp"

#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "pipeline/base/text/spelling.hpp"

namespace kiln::pipeline {

Value fieldOf(Value table, std::string_view key) {
  if (!table) return {};
  for (const Value entry : table.entries()) {
    if (entry.keyId() != noKey && entry.key() == key) return entry;
  }
  return {};
}

Value requiredField(Value table, std::string_view key) {
  const Value field = fieldOf(table, key);
  if (!field) table.reject(fmt::format("has no {}", key));
  return field;
}

std::vector<Value> itemsOf(Value list) {
  std::vector<Value> items;
  if (!list) return items;
  for (const Value item : list.items()) items.push_back(item);
  return items;
}

void findKnownFields(Value table, std::span<const std::string_view> keys, std::span<Value> found) {
  if (table.itemCount() > 0) table.reject("has items without keys", suggestName("", keys));
  for (const Value field : table.fields()) {
    const auto key = std::ranges::find(keys, foldKey(field.key()), foldKey);
    if (key == keys.end())
      fail(field.keyLocation(), fmt::format("'{}' means nothing here", field.key()),
           suggestName(field.key(), keys));
    Value& place = found[key - keys.begin()];
    if (place)
      fail(field.keyLocation(),
           fmt::format("'{}' and '{}' are the same thing", place.key(), field.key()), "remove one");
    place = field;
  }
}

std::size_t wholeNumber(Value value, std::size_t fallback) {
  if (!value) return fallback;
  const double number = value.number();
  if (!(number >= 0 && number <= UINT32_MAX) || number != std::floor(number))
    value.expected("a whole number from 0 to 4294967295");
  return static_cast<std::size_t>(number);
}

std::string textOr(Value value, std::string_view fallback) {
  return std::string(value ? value.text() : fallback);
}

float floatOr(Value value, float fallback) {
  if (!value) return fallback;
  if (!(std::abs(value.number()) < 0x1.ffffffp127)) value.expected("a finite 32-bit number");
  return static_cast<float>(value.number());
}

void readFloats(Value list, std::span<float> numbers) {
  if (list.itemCount() != numbers.size())
    list.expected(fmt::format("a list of {} numbers", numbers.size()));
  auto next = numbers.begin();
  for (const Value item : list.items()) *next++ = floatOr(item, 0);
}

}  // namespace kiln::pipeline
