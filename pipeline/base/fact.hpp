#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::pipeline {

// Something that a command reports, said once and shown either as JSON or to a person.
class Fact {
 public:
  Fact() = default;  // An object with no fields.
  Fact(bool value);
  Fact(float value);
  Fact(std::string_view text);
  Fact(const std::string& text) : Fact(std::string_view(text)) {}
  Fact(const char* text) : Fact(std::string_view(text)) {}
  template <std::integral Integer>
  Fact(Integer value) : shape_(Shape::Plain), text_(std::to_string(value)) {}

  static Fact list();
  template <typename Items>
  static Fact list(const Items& items) {
    Fact fact = list();
    for (const auto& item : items) fact.add(item);
    return fact;
  }

  Fact& add(Fact item);
  Fact& add(std::string key, Fact value);

  std::string toJson() const;
  // For an object: a line for each field, with the values aligned.
  std::string toTable() const;

 private:
  enum class Shape { Plain, Text, List, Object };

  std::string toPhrase() const;

  Shape shape_ = Shape::Object;
  std::string key_;
  std::string text_;
  std::vector<Fact> parts_;
};

}  // namespace kiln::pipeline
