#include "pipeline/script/literal_reader.hpp"

#include <limits>

#include <fast_float/fast_float.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/script/tokens.hpp"

namespace kiln::pipeline {
namespace {

// Lua's compiler holds each open table, its key and up to 50 of its items in registers, and refuses
// a file that needs 255. Stopping well short leaves that verdict, and deep nesting, to Lua.
constexpr std::uint32_t itemsPerFlush = 50;
constexpr std::uint32_t maxRegisters = 160;
static_assert(maxRegisters / 2 < maxNesting);

// A table's keys are one bit each, which makes a repeated key cheap to notice.
using KeySet = std::uint64_t;
constexpr KeyId maxGuessedKeys = 63;

constexpr std::ptrdiff_t maxDigits = 18;  // So many always fit a Lua integer.

constexpr auto nameParts = [] {
  std::array<bool, 256> table{};
  for (int c = 0; c < 128; ++c) table[c] = isNamePart(static_cast<char>(c));
  return table;
}();

// The first loop has a fixed length, so that the compiler unrolls it. That saves a tenth of the
// time of reading a mesh.
const char* addDigits(const char* at, std::uint64_t& number) {
  constexpr std::ptrdiff_t most = 8;
  for (std::ptrdiff_t count = 0; count < most; ++count) {
    const unsigned digit = static_cast<unsigned char>(at[count]) - unsigned{'0'};
    if (digit > 9) return at + count;
    number = number * 10 + digit;
  }
  for (at += most; isDigit(*at); ++at) number = number * 10 + static_cast<std::uint64_t>(*at - '0');
  return at;
}

// Each step takes the place to read at, and returns the place after what it read, or null to give
// up. The NUL that follows the contents stops every loop.
class LiteralReader {
 public:
  explicit LiteralReader(Document& document)
      : document_(document),
        end_(document.file().contents.data() + document.file().contents.size()) {}

  bool readFile() {
    const char* at = skipBlanks(document_.file().contents.data());
    if (nameAt(at) != "return") return false;
    at = skipBlanks(at + nameAt(at).size());
    if (*at != '{' || (at = readTable(at, noKey, 0)) == nullptr) return false;
    at = skipBlanks(at);
    return (*at == ';' ? skipBlanks(at + 1) : at) == end_;
  }

 private:
  static const char* endOfName(const char* at) {
    while (nameParts[static_cast<unsigned char>(*at)]) ++at;
    return at;
  }

  static std::string_view nameAt(const char* at) { return {at, endOfName(at)}; }

  // Stops at a comment that is never closed, which no step accepts.
  const char* skipBlanks(const char* at) const {
    if (*at == ' ') [[likely]]
      ++at;
    if (*at > ' ' && (at[0] != '-' || at[1] != '-')) [[likely]]
      return at;
    for (;;) {
      while (isSpace(*at)) ++at;
      if (at[0] != '-' || at[1] != '-') return at;
      const std::size_t length = luaCommentLength({at, end_});
      if (length == std::string_view::npos) return at;
      at += length;
    }
  }

  const char* readTable(const char* at, KeyId key, std::uint32_t registers) {
    if (registers > maxRegisters) return nullptr;
    const std::size_t table = document_.openTable(key);
    std::uint32_t itemCount = 0;
    KeySet seen = 0;
    for (at = skipBlanks(at + 1); *at != '}';) {
      KeyId entryKey = noKey;
      if (isNameStart(*at) && (at = readKey(at, entryKey, seen)) == nullptr) return nullptr;
      if (*at == '{') {
        at = readTable(at, entryKey, registers + 2 + itemCount % itemsPerFlush);
      } else {
        at = readScalar(at, entryKey);
      }
      if (at == nullptr) return nullptr;
      if (entryKey == noKey) ++itemCount;
      if (*at != ',') at = skipBlanks(at);
      if (*at == '}') break;
      if (*at != ',' && *at != ';') return nullptr;
      at = skipBlanks(at + 1);
    }
    document_.closeTable(table, itemCount, seen != 0);
    return at + 1;
  }

  // Stays where it is at a name that is not a key. Keys come round in the same order, so it first
  // tries the one that followed the previous key last time.
  const char* readKey(const char* at, KeyId& key, KeySet& seen) {
    const std::string& guess = document_.keys()[keyAfter_[previousKey_]];
    const bool startsAsGuessed = std::string_view(at, end_).starts_with(guess);
    const std::string_view name(at, endOfName(startsAsGuessed ? at + guess.size() : at));
    const char* after = skipBlanks(at + name.size());
    if (*after != '=') return at;
    key = previousKey_ =
        startsAsGuessed && name.size() == guess.size() ? keyAfter_[previousKey_] : learnKey(name);
    if (key == noKey || (seen >> key & 1) != 0) return nullptr;
    seen |= KeySet{1} << key;
    return skipBlanks(after + 1);
  }

  // Returns noKey for a key that is left to Lua.
  KeyId learnKey(std::string_view name) {
    const KeyId key = document_.keyId(name);
    return keyAfter_[previousKey_] = key > maxGuessedKeys || isLuaKeyword(name) ? noKey : key;
  }

  const char* readScalar(const char* at, KeyId key) {
    if (isDigit(*at) || *at == '-' || *at == '.') return readNumber(at, key);
    if (*at == '"' || *at == '\'') return readText(at, key);
    const std::string_view name = nameAt(at);
    if (name != "true" && name != "false") return nullptr;
    document_.addBoolean(key, name == "true");
    return at + name.size();
  }

  const char* readNumber(const char* at, KeyId key) {
    const bool negative = *at == '-';
    const char* const first = negative ? at + 1 : at;
    std::uint64_t digits = 0;
    const char* const point = addDigits(first, digits);
    const char* const end = *point == '.' ? addDigits(point + 1, digits) : point;
    if (point == first || end - first > maxDigits || lowerCase(*end) == 'e') {
      return end == point && lowerCase(*end) != 'e' ? nullptr : readAnyFloat(at, key);
    }
    const bool isInteger = end == point;
    const auto decimals = static_cast<std::uint32_t>(isInteger ? 0 : end - point - 1);
    if (digits <= std::numeric_limits<std::uint32_t>::max() && decimals <= maxDecimals) {
      // The integer -0 is 0.
      document_.addDecimal(key, isInteger ? ValueKind::Integer : ValueKind::Float,
                           negative && (!isInteger || digits != 0),
                           static_cast<std::uint32_t>(digits), decimals);
      return end;
    }
    if (!isInteger) return readAnyFloat(at, key);
    document_.addNumber(key, ValueKind::Integer, static_cast<double>(digits) * (negative ? -1 : 1));
    return end;
  }

  const char* readAnyFloat(const char* at, KeyId key) {
    double number = 0;
    const auto parsed = fast_float::from_chars(at, end_, number);
    if (parsed.ec != std::errc()) return nullptr;
    document_.addNumber(key, ValueKind::Float, number);
    return parsed.ptr;
  }

  const char* readText(const char* at, KeyId key) {
    const char* end = at + 1;
    for (; *end != *at; ++end) {
      if (*end == '\\' || isControl(*end)) return nullptr;
    }
    document_.addText(key, {at + 1, end});
    return end + 1;
  }

  Document& document_;
  const char* end_;
  KeyId previousKey_ = noKey;
  std::array<KeyId, maxGuessedKeys + 1> keyAfter_{};
};

}  // namespace

bool readLiterals(Document& document) {
  if (LiteralReader(document).readFile()) return true;
  document.clear();
  return false;
}

}  // namespace kiln::pipeline
