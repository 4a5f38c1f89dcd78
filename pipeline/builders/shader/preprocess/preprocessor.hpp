#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "kiln/shader.hpp"
#include "pipeline/builders/context.hpp"

namespace kiln::pipeline {

// A shader with its includes, macros and branches resolved, and no comments or blank lines.
struct PreprocessedShader {
  struct Origin {
    std::size_t file;
    std::uint32_t line;
  };

  Stage stage;
  Language language;
  std::string code;
  std::deque<SourceFile> files;  // The shader's own comes first.
  std::vector<Origin> origins;   // Where each line of `code` came from.

  // Where the user wrote a line of `code`, at `word` if it is there.
  Location locate(std::uint32_t line, std::string_view word = {}) const;
  // Where the user first wrote a word; the start of the shader if nowhere.
  Location locateWord(std::string_view word) const;
};

// Whether a directive in a file's text names the macro. A comment that does so does not count.
bool testsMacro(std::string_view text, std::string_view macro);

// `defines` are "NAME=VALUE" words.
PreprocessedShader preprocess(SourceFile file, Stage stage, Language language,
                              std::span<const std::string> defines, Context& context);

}  // namespace kiln::pipeline
