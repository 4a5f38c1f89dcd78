#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kiln::pipeline {

struct MaskedText {
  std::string text;
  bool includedOnce = false;  // The file has #pragma once.
};

// Hides the directives that are meant for the compiler from glslang's preprocessor, which refuses a
// #version inside an #if or an include and mangles a #pragma or an #error. Each becomes one plain
// word. A #line is dropped, so that messages point at the file that the user has.
class DirectiveMask {
 public:
  // Keeps every line where it is, and ends each with LF.
  MaskedText hideIn(std::string_view text);
  // Undoes the masking in one line of the preprocessor's output or log.
  std::string_view restore(std::string_view line) const;

 private:
  std::vector<std::string> directives_;
};

}  // namespace kiln::pipeline
