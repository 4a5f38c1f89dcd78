#include "pipeline/builders/shader/preprocess/preprocessor.hpp"

#include <algorithm>
#include <charconv>
#include <exception>
#include <set>

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/shader/compile/glslang.hpp"
#include "pipeline/builders/shader/preprocess/directive_mask.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::size_t maxIncludeDepth = 64;
constexpr std::size_t maxIncludes = 10'000;
constexpr std::size_t maxTextSize = std::size_t{64} << 20;
constexpr int assumedGlslVersion = 450;  // The real #version is hidden while this runs.

template <typename Number>
Number numberIn(std::string_view text) {
  Number number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

// Serves includes from the context. glslang knows each file by its place in `files`, so that no
// path, whatever it holds, has to pass through its #line directives and its log.
class Includer final : public glslang::TShader::Includer {
 public:
  Includer(std::deque<SourceFile>& files, Context& context) : files_(files), context_(context) {}

  const MaskedText& add(SourceFile file) {
    count(file);
    files_.push_back(asTextFile(std::move(file)));
    return texts_.emplace_back(mask.hideIn(files_.back().contents));
  }

  IncludeResult* includeLocal(const char* name, const char* from, std::size_t depth) override {
    return include(name, true, numberIn<std::size_t>(from), depth);
  }
  IncludeResult* includeSystem(const char* name, const char* from, std::size_t depth) override {
    return include(name, false, numberIn<std::size_t>(from), depth);
  }
  void releaseInclude(IncludeResult* /*result*/) override {}

  DirectiveMask mask;
  std::exception_ptr failure;  // glslang is built without exceptions, so none may pass through it.

 private:
  IncludeResult* include(std::string_view name, bool besideFirst, std::size_t from,
                         std::size_t depth) {
    if (failure) return nullptr;
    try {
      const std::size_t file =
          find(name, besideFirst, files_[std::min(from, files_.size() - 1)], depth);
      const bool skipped = !included_.insert(file).second && texts_[file].includedOnce;
      const std::string_view text = skipped ? std::string_view() : texts_[file].text;
      return &results_.emplace_back(std::to_string(file), text.data(), text.size(), nullptr);
    } catch (...) {
      failure = std::current_exception();
      return nullptr;
    }
  }

  std::size_t find(std::string_view name, bool besideFirst, const SourceFile& from,
                   std::size_t depth) {
    const Location where = placeOfInclude(from, name);
    if (depth > maxIncludeDepth || results_.size() >= maxIncludes) {
      fail(where,
           depth > maxIncludeDepth
               ? fmt::format("including '{}' passes the limit of {} levels", name, maxIncludeDepth)
               : fmt::format("including '{}' passes the limit of {} includes in all", name,
                             maxIncludes),
           "if files include each other, give them #pragma once or an include guard");
    }
    auto file = besideFirst ? context_.tryReadBeside(from, name, where) : std::nullopt;
    if (!file && besideFirst && !tryAssetPath(name)) context_.failNotFound(name, where);
    if (!file) file = context_.read(assetPath(name, where), where);
    const auto known = std::ranges::find(files_, file->projectPath, &SourceFile::projectPath);
    const std::size_t number = known - files_.begin();
    if (known == files_.end()) {
      add(std::move(*file));
    } else if (!texts_[number].includedOnce) {
      count(*known);
    }
    return number;
  }

  void count(const SourceFile& file) {
    if ((textSize_ += file.contents.size()) <= maxTextSize) return;
    fail(file.start(),
         fmt::format("with this file the shader passes the limit of {} bytes", maxTextSize),
         "put large tables in a texture or a buffer, and give includes #pragma once");
  }

  // glslang does not say on which line it is, so take the first directive that has this name.
  static Location placeOfInclude(const SourceFile& file, std::string_view name) {
    const std::string_view text = file.contents;
    for (std::size_t at = text.find(name); at != text.npos; at = text.find(name, at + 1)) {
      const std::size_t lineStart = text.find_last_of("\r\n", at) + 1;
      const std::string_view before = trim(text.substr(lineStart, at - lineStart));
      if (before.starts_with('#') && (before.ends_with('"') || before.ends_with('<'))) {
        return LineIndex(file).locate(at - 1);
      }
    }
    return file.start();
  }

  std::deque<SourceFile>& files_;
  Context& context_;
  std::deque<MaskedText> texts_;
  std::set<std::size_t> included_{0};
  std::size_t textSize_ = 0;
  std::deque<IncludeResult> results_;
};

std::string preambleFor(std::span<const std::string> defines) {
  std::string preamble = "#extension GL_GOOGLE_include_directive : enable\n";
  for (const std::string& define : defines) {
    const auto [name, value] = splitPair(define);
    preamble += fmt::format("#define {} {}\n", name, value);
  }
  return preamble;
}

// Follows glslang's `#line N "FILE"` directives, and keeps the lines that have code.
void gatherLines(std::string_view output, const DirectiveMask& mask, PreprocessedShader& shader) {
  PreprocessedShader::Origin origin{0, 1};
  for (const std::string_view line : split(output, '\n')) {
    const std::string_view text = trim(line);
    if (text.starts_with("#line ")) {
      const std::vector<std::string_view> words = split(text, ' ');
      origin = {numberIn<std::size_t>(words.back().substr(1)), numberIn<std::uint32_t>(words[1])};
      continue;
    }
    if (text.starts_with("#extension ")) {  // The preamble's; the user's are hidden.
      origin.line = 1;
      continue;
    }
    if (text.find("<bad token>") != std::string_view::npos) {
      fail(LineIndex(shader.files[origin.file]).locateOnLine(origin.line),
           "this line has a character that a shader cannot have", retypeIt);
    }
    if (!text.empty()) {
      shader.code.append(mask.restore(line)).append("\n");
      shader.origins.push_back(origin);
    }
    ++origin.line;
  }
}

}  // namespace

Location PreprocessedShader::locate(std::uint32_t line, std::string_view word) const {
  if (line == 0 || origins.empty()) return files.front().start();
  const Origin& origin = origins[std::min<std::size_t>(line, origins.size()) - 1];
  return LineIndex(files[origin.file]).locateOnLine(origin.line, word);
}

Location PreprocessedShader::locateWord(std::string_view word) const {
  const std::size_t at = isName(word) ? findWord(code, word) : std::string::npos;
  if (at == std::string::npos) return locate(0);
  return locate(static_cast<std::uint32_t>(1 + std::count(code.data(), code.data() + at, '\n')),
                word);
}

bool testsMacro(std::string_view text, std::string_view macro) {
  return std::ranges::any_of(split(text, '\n'), [&](std::string_view line) {
    const std::string_view code = trim(line.substr(0, std::min(line.find("//"), line.find("/*"))));
    // A directive that goes on over several lines has its later tests after "defined".
    return findWord(code, macro) != std::string_view::npos &&
           (code.starts_with('#') || findWord(code, "defined") != std::string_view::npos);
  });
}

PreprocessedShader preprocess(SourceFile file, Stage stage, Language language,
                              std::span<const std::string> defines, Context& context) {
  PreprocessedShader result{stage, language};
  Includer includer(result.files, context);
  GlslangShader unit(stage, language, includer.add(std::move(file)).text, preambleFor(defines));
  std::string output;
  const bool succeeded =
      unit.shader.preprocess(GetDefaultResources(), assumedGlslVersion, ECoreProfile, false, false,
                             unit.rules, &output, includer);
  if (includer.failure) std::rethrow_exception(includer.failure);
  const auto locate = [&](const CompilerMessage& message) {
    const SourceFile& source = result.files[std::min(message.file, result.files.size() - 1)];
    return LineIndex(source).locateOnLine(message.line, message.token);
  };
  std::vector<CompilerMessage> messages = parseLog(unit.shader.getInfoLog());
  for (CompilerMessage& message : messages)
    message.text = std::string(includer.mask.restore(message.text));
  reportMessages(messages, locate, context);
  if (!succeeded) fail(result.files.front().start(), "the shader cannot be preprocessed");
  gatherLines(output, includer.mask, result);
  return result;
}

}  // namespace kiln::pipeline
