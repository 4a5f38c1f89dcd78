#include <charconv>
#include <cmath>

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/fbx/fbx_record.hpp"
#include "pipeline/builders/model/import/importers.hpp"

namespace kiln::pipeline {
namespace {

// Returns NaN for a word such as "-1.#IND".
double numberOfWord(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  double number = 0;
  const char* end = word.data() + word.size();
  return !word.empty() && fast_float::from_chars(word.data(), end, number).ptr == end
             ? number
             : std::nan("");
}

// A record is `Name: value, value { children }`, and an array is `*COUNT { a: 1, 2, 3 }`. Line ends
// mean nothing, except that they end a comment.
class TextFbxParser {
 public:
  explicit TextFbxParser(const SourceFile& file) : file_(file), rest_(file.contents) {}

  FbxRecord read() && {
    FbxRecord root;
    readChildren(root, 0);
    if (!rest_.empty()) reject("this brace closes nothing");
    return root;
  }

 private:
  [[noreturn]] void reject(std::string cause) const {
    fail(LineIndex(file_).locate(file_.contents.size() - rest_.size()), std::move(cause),
         "export the model again as FBX");
  }

  // Goes to the next token, and returns its first character, or NUL at the end.
  char peek() {
    while (!rest_.empty() && (isSpace(rest_[0]) || rest_[0] == ',' || rest_[0] == ';'))
      rest_.remove_prefix(rest_[0] == ';' ? std::min(rest_.find_first_of("\r\n"), rest_.size())
                                          : 1);
    return rest_.empty() ? '\0' : rest_[0];
  }

  // Takes the text before the next `end`, and that too.
  std::string_view takeUpTo(char end) {
    const std::size_t size = rest_.find(end);
    if (size == std::string_view::npos) failCutShort(file_);
    return std::exchange(rest_, rest_.substr(size + 1)).substr(0, size);
  }

  std::string_view nextWord() const {
    return rest_.substr(0, rest_.find_first_of(" \t\r\n,:;{}\""));
  }
  bool isAtName() const {
    return !nextWord().empty() && rest_.substr(nextWord().size()).starts_with(':');
  }

  FbxValue readValue() {
    if (rest_[0] == '"') {
      rest_.remove_prefix(1);
      return {.text = takeUpTo('"')};
    }
    if (rest_[0] == '*') {
      takeUpTo('{');
      const std::string_view inside = takeUpTo('}');
      return {.text = inside.substr(inside.find(':') + 1), .arrayType = 'a'};
    }
    const std::string_view word = nextWord();
    if (word.empty()) reject("this is no value of an FBX record");
    rest_.remove_prefix(word.size());
    FbxValue value{numberOfWord(word), 0, word};
    std::from_chars(word.data(), word.data() + word.size(), value.integer);
    return value;
  }

  void readChildren(FbxRecord& parent, int depth) {
    if (depth > maxFbxDepth) reject("the records are nested too deeply");
    while (peek() != '}' && !rest_.empty()) {
      if (!isAtName()) reject("this is no record of an FBX file");
      FbxRecord& record = parent.children.emplace_back(FbxRecord{takeUpTo(':')});
      while (peek() != '{' && peek() != '}' && !rest_.empty() && !isAtName())
        record.values.push_back(readValue());
      if (peek() != '{') continue;
      rest_.remove_prefix(1);
      readChildren(record, depth + 1);
      takeUpTo('}');
    }
  }

  const SourceFile& file_;
  std::string_view rest_;
};

}  // namespace

FbxRecord parseTextFbx(const SourceFile& file) { return TextFbxParser(file).read(); }

std::vector<double> numbersOfTextArray(const FbxValue& array) {
  std::vector<double> numbers;
  for (std::string_view rest = trim(array.text); !rest.empty();) {
    const std::size_t size = std::min(rest.find(','), rest.size());
    if (const std::string_view word = trim(rest.substr(0, size)); !word.empty())
      numbers.push_back(numberOfWord(word));
    rest.remove_prefix(std::min(size + 1, rest.size()));
  }
  return numbers;
}

}  // namespace kiln::pipeline
