#include "pipeline/base/fact.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

std::string jsonQuoted(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

Fact::Fact(bool value) : shape_(Shape::Plain), text_(value ? "true" : "false") {}

Fact::Fact(float value)
    : shape_(Shape::Plain), text_(std::isfinite(value) ? fmt::format("{}", value) : "null") {}

Fact::Fact(std::string_view text) : shape_(Shape::Text), text_(text) {}

Fact Fact::list() {
  Fact fact;
  fact.shape_ = Shape::List;
  return fact;
}

Fact& Fact::add(Fact item) {
  parts_.push_back(std::move(item));
  return *this;
}

Fact& Fact::add(std::string key, Fact value) {
  value.key_ = std::move(key);
  return add(std::move(value));
}

std::string Fact::toJson() const {
  if (shape_ == Shape::Plain) return text_;
  if (shape_ == Shape::Text) return jsonQuoted(text_);
  std::vector<std::string> parts;
  parts.reserve(parts_.size());
  for (const Fact& part : parts_) {
    parts.push_back(shape_ == Shape::List
                        ? part.toJson()
                        : fmt::format("{}: {}", jsonQuoted(part.key_), part.toJson()));
  }
  return fmt::format(fmt::runtime(shape_ == Shape::List ? "[{}]" : "{{{}}}"), join(parts, ", "));
}

std::string Fact::toPhrase() const {
  if (shape_ == Shape::Plain || shape_ == Shape::Text) return printable(text_);
  std::vector<std::string> parts;
  parts.reserve(parts_.size());
  for (const Fact& part : parts_) {
    std::string phrase = part.toPhrase();
    if (!part.parts_.empty()) phrase = fmt::format("({})", phrase);
    parts.push_back(shape_ == Shape::List ? phrase : fmt::format("{} {}", part.key_, phrase));
  }
  return parts.empty() ? "none" : join(parts, ", ");
}

std::string Fact::toTable() const {
  std::size_t width = 0;
  for (const Fact& part : parts_) width = std::max(width, part.key_.size());
  std::string table;
  for (const Fact& part : parts_) {
    const bool rows =
        part.shape_ == Shape::List && !part.parts_.empty() && part.parts_[0].shape_ != Shape::Plain;
    std::string_view label = part.key_;
    for (const Fact& row : rows ? std::span(part.parts_) : std::span(&part, 1)) {
      table += fmt::format("{:{}}  {}\n", std::exchange(label, {}), width, row.toPhrase());
    }
  }
  return table;
}

}  // namespace kiln::pipeline
