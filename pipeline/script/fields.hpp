#pragma once

// Taking apart the small tables of a document. A value that may be absent has a fallback.

#include <span>

#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

// Finds a field by its exact key. The result is absent if the table is absent or lacks the field.
Value fieldOf(Value table, std::string_view key);
Value requiredField(Value table, std::string_view key);
std::vector<Value> itemsOf(Value list);

// The fields with these keys, in any case and with any underscores. Any other is an error.
void findKnownFields(Value table, std::span<const std::string_view> keys, std::span<Value> found);
template <std::size_t Count>
std::array<Value, Count> knownFields(Value table, const std::string_view (&keys)[Count]) {
  std::array<Value, Count> found;
  findKnownFields(table, keys, found);
  return found;
}

// Returns a whole number that fits 32 bits with no sign.
std::size_t wholeNumber(Value value, std::size_t fallback = 0);
std::string textOr(Value value, std::string_view fallback = {});
float floatOr(Value value, float fallback);

void readFloats(Value list, std::span<float> numbers);
template <std::size_t Count>
std::array<float, Count> numbersOr(Value list, std::array<float, Count> fallback) {
  if (list) readFloats(list, fallback);
  return fallback;
}

}  // namespace kiln::pipeline
