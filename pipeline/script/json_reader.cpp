#include "pipeline/script/json_reader.hpp"

#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "pipeline/base/text/spelling.hpp"
#include "pipeline/script/tokens.hpp"

namespace kiln::pipeline {
namespace {

using Json = nlohmann::json;

std::string withoutTrailingCommas(std::string_view text) {
  std::string result(text);
  for (Tokens tokens(text, Syntax::JsonText); !tokens.atEnd();) {
    const std::size_t offset = tokens.offset();
    if (!tokens.take(",")) {
      tokens.advance();
    } else if (tokens.current() == "]" || tokens.current() == "}") {
      result[offset] = ' ';
    }
  }
  return result;
}

// The library's messages run "[id] parse error at line L, column C: cause", or "[id] cause".
std::string_view causeOf(std::string_view message) {
  const std::size_t colon = message.find(": ");
  return message.substr((colon == std::string_view::npos ? message.find("] ") : colon) + 2);
}

class JsonReader final : public nlohmann::json_sax<Json> {
 public:
  explicit JsonReader(Document& document) : document_(document) {}

  // A field that is null is one that is not there, as nil is in Lua.
  bool null() override {
    if (std::exchange(key_, noKey) == noKey) document_.addEmpty(nextEntry(), ValueKind::Nil);
    return true;
  }
  bool boolean(bool value) override {
    document_.addBoolean(nextEntry(), value);
    return true;
  }
  bool number_integer(std::int64_t value) override {
    return addNumber(ValueKind::Integer, static_cast<double>(value));
  }
  bool number_unsigned(std::uint64_t value) override {
    return addNumber(ValueKind::Integer, static_cast<double>(value));
  }
  bool number_float(double value, const std::string& /*text*/) override {
    return addNumber(ValueKind::Float, value);
  }
  bool string(std::string& text) override {
    document_.addText(nextEntry(), text);
    return true;
  }
  bool binary(Json::binary_t& /*bytes*/) override { return false; }
  bool key(std::string& text) override {
    key_ = document_.keyId(text);
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    const SourceFile& file = document_.file();
    const std::size_t offset = std::min(position, file.contents.size()) - 1;
    const Location where = LineIndex(file).locate(offset);
    for (const std::string_view word : {"NaN", "Infinity"}) {
      if (!file.contents.substr(offset).starts_with(word)) continue;
      fail(where, fmt::format("{} is not a finite number", word), "mend the model or its exporter");
    }
    const std::string cause(causeOf(error.what()));
    if (static_cast<unsigned char>(file.contents[offset]) > 0x7F &&
        cause.find("invalid literal") != std::string::npos)
      fail(where, "JSON allows this character only inside a string", retypeIt);
    const bool hasValue = open_.size() > 1 || (!open_.empty() && open_[0].hasFields);
    fail(where, cause,
         hasValue ? "mend the JSON at or just before this place, often a missing comma or bracket"
                  : "a file that starts with { or [ is read as JSON; Lua needs `return` before its "
                    "table");
  }

 private:
  struct OpenTable {
    std::size_t node;
    std::uint32_t itemCount = 0;
    bool hasFields = false;
  };

  KeyId nextEntry() {
    if (open_.empty()) return noKey;
    open_.back().itemCount += key_ == noKey ? 1 : 0;
    open_.back().hasFields |= key_ != noKey;
    return std::exchange(key_, noKey);
  }

  bool addNumber(ValueKind kind, double number) {
    document_.addNumber(nextEntry(), kind, number);
    return true;
  }

  bool open() {
    if (open_.size() == maxNesting) failTooDeep(document_);
    open_.push_back({document_.openTable(nextEntry())});
    return true;
  }

  bool close() {
    document_.closeTable(open_.back().node, open_.back().itemCount, open_.back().hasFields);
    open_.pop_back();
    return true;
  }

  Document& document_;
  std::vector<OpenTable> open_;
  KeyId key_ = noKey;
};

}  // namespace

void readJson(Document& document) {
  JsonReader reader(document);
  Json::sax_parse(withoutTrailingCommas(document.file().contents), &reader,
                  Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
}

}  // namespace kiln::pipeline
