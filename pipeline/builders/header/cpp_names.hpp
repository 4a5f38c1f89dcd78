#pragma once

#include <map>
#include <string>
#include <string_view>

#include "pipeline/base/diagnostic.hpp"

namespace kiln::pipeline {

enum class HeaderLanguage { Cpp, C };

// A name that both C++ and C accept, made of any text.
std::string cppName(std::string_view text);

// A string literal that stands for exactly these bytes.
std::string cppQuoted(std::string_view text);

// The names of one namespace or struct.
class CppScope {
 public:
  // Fails if a different thing has come to the same name. `thing` describes it in that error.
  std::string claim(std::string_view text, const std::string& thing, const Location& where);
  // Returns an unused name for something that Kiln adds, with a number after it if `text` is taken.
  // Claim the user's names first.
  std::string invent(std::string_view text);

 private:
  std::map<std::string, std::string> things_;
};

}  // namespace kiln::pipeline
