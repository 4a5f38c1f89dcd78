#pragma once

#include <optional>
#include <vector>

#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

// Works out what a key means once, however many of a million vertices use it.
template <typename Meaning>
class KeyCache {
 public:
  template <typename Interpret>
  const Meaning& of(Value field, Interpret interpret) {
    const KeyId key = field.keyId();
    if (key >= meanings_.size() || !meanings_[key]) [[unlikely]] {
      learn(key, interpret(field.key()));
    }
    return *meanings_[key];
  }

 private:
  void learn(KeyId key, Meaning meaning) {
    if (key >= meanings_.size()) meanings_.resize(key + 1);
    meanings_[key].emplace(meaning);
  }

  std::vector<std::optional<Meaning>> meanings_;
};

}  // namespace kiln::pipeline
