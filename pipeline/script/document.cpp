#include "pipeline/script/document.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "pipeline/base/system/memory.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/script/outline.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::size_t maxKeys = 1 << (32 - Node::keyShift);
constexpr std::size_t maxTextBytes = std::numeric_limits<std::int32_t>::max();

[[noreturn]] void failOverLimit(const SourceFile& file, std::size_t limit, std::string_view what) {
  fail(file.start(),
       fmt::format("the file's table holds more than the limit of {} {}", limit, what),
       "split it into smaller files");
}

std::string describeNumber(double number, ValueKind kind) {
  if (std::isnan(number)) return "nan";
  if (kind == ValueKind::Integer) return fmt::format("{:.0f}", number);
  const std::string text = fmt::format("{}", number);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

}  // namespace

Document::Document(SourceFile file, Syntax syntax) : file_(std::move(file)), syntax_(syntax) {}

Document::~Document() = default;

Value Document::root() const { return {this, nodes_.data()}; }

KeyId Document::keyId(std::string_view key) {
  const auto [place, added] = keyIds_.try_emplace(std::string(key), keys_.size());
  if (added) keys_.emplace_back(key);
  if (keys_.size() > maxKeys) failOverLimit(file_, maxKeys, "different keys");
  return place->second;
}

void Document::addNumber(KeyId key, ValueKind kind, double number) {
  const double size = std::abs(number);
  if (size <= std::numeric_limits<std::uint32_t>::max() && size == std::floor(size)) {
    return addDecimal(key, kind, std::signbit(number), static_cast<std::uint32_t>(size), 0);
  }
  add(key, kind, Node::elsewhere, static_cast<std::uint32_t>(doubles_.size()));
  doubles_.push_back(number);
}

void Document::addText(KeyId key, std::string_view text) {
  textBytes_ += sizeof(std::string) + text.size();
  if (textBytes_ > maxTextBytes) failOverLimit(file_, maxTextBytes, "bytes of text");
  add(key, ValueKind::Text, 0, static_cast<std::uint32_t>(texts_.size()));
  texts_.emplace_back(text);
}

void Document::clear() {
  nodes_ = std::vector<Node>();
  nextGrowth_ = 0;
  doubles_ = std::vector<double>();
  texts_.clear();
  textBytes_ = 0;
  longListSizes_.clear();
  keys_.resize(1);
  keyIds_.clear();
}

void Document::grow() {
  if (nodes_.size() >= maxValues) failTooManyValues(*this);
  if (nodes_.size() == nodes_.capacity()) {
    // Room that stays untouched costs nothing, so guess high: few files have a value in five bytes.
    const std::size_t guess = file_.contents.size() / 5 + 16;
    nodes_.reserve(std::min(maxValues, std::max(guess, nodes_.size() * 2)));
    adviseHugePages(nodes_.data(), nodes_.capacity() * sizeof(Node));
  }
  // While one step is filled, the next is fetched.
  constexpr std::size_t step = (std::size_t{4} << 20) / sizeof(Node);
  nextGrowth_ = std::min(nodes_.size() + step, nodes_.capacity());
  fetchPagesInBackground(nodes_.data() + nodes_.size(),
                         std::min(5 * step / 2, nodes_.capacity() - nodes_.size()) * sizeof(Node));
}

Outline& Document::outline() const {
  if (!outline_) outline_ = std::make_unique<Outline>(*this, nodes_, syntax_);
  return *outline_;
}

void failTooDeep(const Document& document) {
  fail(document.file().start(),
       fmt::format("tables are nested deeper than the limit of {}", maxNesting),
       "make it flatter, or in a script look for a table that holds itself");
}

void failTooManyValues(const Document& document) {
  failOverLimit(document.file(), maxValues, "values");
}

bool Value::boolean() const {
  if (kind() != ValueKind::Boolean) expected("true or false");
  return node_->payload != 0;
}

std::string_view Value::text() const {
  if (!isText()) expected("text in quotes");
  return document_->texts_[node_->payload];
}

std::uint32_t Value::longListSize() const {
  return document_->longListSizes_.at(node_ - document_->nodes_.data());
}

Value::Entries Value::items() const {
  if (!isTable()) expected("a list");
  if (hasFields()) {
    const Value field = fields().front();
    fail(field.keyLocation(), fmt::format("{} is a list, but has the key {}", name(), field.key()),
         document_->syntax_ == Syntax::JsonText
             ? "write a list in [ and ]"
             : "a list has only items without keys, which Lua numbers from 1");
  }
  return entries();
}

std::vector<Value> Value::fields() const {
  std::vector<Value> found;
  for (const Value entry : entries()) {
    if (entry.keyId() != noKey) found.push_back(entry);
  }
  std::ranges::stable_sort(found, {}, &Value::key);
  return found;
}

Location Value::location() const { return document_->outline().valueLocation(node_); }

Location Value::keyLocation() const { return document_->outline().keyLocation(node_); }

std::string Value::name() const { return document_->outline().nameOf(node_); }

std::string Value::describe() const {
  switch (kind()) {
    case ValueKind::Integer:
    case ValueKind::Float: return describeNumber(number(), kind());
    case ValueKind::Nil: return document_->syntax_ == Syntax::JsonText ? "null" : "nil";
    case ValueKind::Boolean: return boolean() ? "true" : "false";
    case ValueKind::Text: return luaQuoted(text().substr(0, 80));
    case ValueKind::Table: return "a table";
    case ValueKind::Function: break;
  }
  return "a function";
}

void Value::expectedTable() const {
  expected(document_->syntax_ == Syntax::JsonText ? "an object or a list" : "a table");
}

void Value::reject(std::string_view complaint, std::string remedy) const {
  fail(location(), fmt::format("{} {}", name(), complaint), std::move(remedy));
}

void Value::expected(std::string_view what, std::string remedy) const {
  if (remedy.empty()) {
    remedy = kind() == ValueKind::Nil && document_->syntax_ == Syntax::LuaText
                 ? "a name that has no value, such as nan or inf, reads as nil"
                 : fmt::format("write {} there", what);
  }
  reject(fmt::format("is {}, but must be {}", describe(), what), std::move(remedy));
}

}  // namespace kiln::pipeline
