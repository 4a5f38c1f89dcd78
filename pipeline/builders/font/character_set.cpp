#include "pipeline/builders/font/character_set.hpp"

#include <charconv>
#include <utility>

#include <fmt/format.h>

#include "kiln/internal/characters.hpp"
#include "pipeline/base/paths/glob.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/font/font_builder.hpp"
#include "pipeline/builders/font/scripts.hpp"

namespace kiln::pipeline {
namespace {

constexpr char32_t lastCharacter = 0x10FFFF;

// Takes a prefix, digits and a suffix off the front of the text, if it has all three.
std::optional<char32_t> takeCode(std::string_view& text, std::string_view prefix, int base,
                                 std::string_view suffix, std::size_t exactDigits = 0) {
  if (!text.starts_with(prefix)) return std::nullopt;
  const std::string_view digits = text.substr(prefix.size(), exactDigits > 0 ? exactDigits : 8);
  std::uint32_t code = 0;
  const auto [end, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), code, base);
  const auto count = static_cast<std::size_t>(end - digits.data());
  const std::string_view rest = text.substr(prefix.size() + count);
  if (error != std::errc() || count < exactDigits || code > lastCharacter ||
      !rest.starts_with(suffix))
    return std::nullopt;
  text = rest.substr(suffix.size());
  return code;
}

// These are the escapes of JSON, Lua, C and XML. A game shows the character that one stands for.
std::optional<char32_t> escapeAt(std::string_view text) {
  if (const auto high = takeCode(text, "\\u", 16, "", 4)) {
    if (*high >> 11 != 0xD800 >> 11) return high;
    const auto low = takeCode(text, "\\u", 16, "", 4);
    if (!low || *high >> 10 != 0xD800 >> 10 || *low >> 10 != 0xDC00 >> 10) return std::nullopt;
    return 0x10000 + (*high % 0x400 << 10) + *low % 0x400;
  }
  if (const auto code = takeCode(text, "\\u{", 16, "}")) return code;
  if (const auto code = takeCode(text, "\\U", 16, "", 8)) return code;
  if (const auto code = takeCode(text, "&#x", 16, ";")) return code;
  return takeCode(text, "&#", 10, ";");
}

// Calls visit(character, place) for each character that needs a glyph, where place() returns its
// location.
template <typename Visit>
void forEachCharacter(const Job& job, Context& context, Visit visit) {
  for (const std::string& pattern : job.settings.words(textSetting)) {
    if (!isGlob(pattern) && extensionOf(pattern).empty() && !context.has(pattern))
      fail({}, fmt::format("cannot find the file '{}', which text names", pattern),
           "text takes files, and ranges takes characters");
    const Words paths = isGlob(pattern) ? context.glob(pattern) : Words{pattern};
    if (paths.empty())
      fail({}, fmt::format("no file fits '{}', which text names", pattern),
           context.describeRoots());
    for (const std::string& path : paths) {
      const SourceFile file = asTextFile(context.read(path));
      const LineIndex lines(file);
      for (std::size_t at = 0, next = 0; at < file.contents.size(); at = next) {
        const auto place = [&] { return lines.locate(at); };
        const char32_t character = takeCharacter(file.contents, next);
        if (character == 0 || (character == replacementCharacter && next == at + 1))
          fail(place(), "the text is not UTF-8 here, so Kiln cannot tell which characters it has",
               "save it as UTF-8");
        if (!isInvisible(character)) visit(character, place);
        if (character != '\\' && character != '&') continue;
        if (const auto escaped = escapeAt(file.contents.substr(at));
            escaped && !isInvisible(*escaped))
          visit(*escaped, place);
      }
    }
  }
}

std::optional<char32_t> takeEndOfRange(std::string_view& text) {
  for (const std::string_view prefix : {"U+", "u+", "0x", "0X"}) {
    if (const auto code = takeCode(text, prefix, 16, "")) return code;
  }
  if (text.empty()) return std::nullopt;
  std::size_t size = 0;
  const char32_t character = takeCharacter(text, size);
  text.remove_prefix(size);
  return character;
}

CharacterRange parseRange(const std::string& word, const Location& where) {
  if (const std::string name = lowerCase(word); isOneOf(name, "ascii latin1 latin-1 all"))
    return {' ', name == "ascii" ? U'~' : name == "all" ? lastCharacter : U'\xFF', word};
  std::string_view rest = word;
  const std::optional<char32_t> first = takeEndOfRange(rest);
  std::optional<char32_t> last = first;
  if (rest.starts_with('-')) {
    // CSS writes the second end with no prefix, as in U+0400-04FF.
    last = rest.size() > 2 && word[1] == '+' && rest[2] != '+'
               ? takeCode(rest, "-", 16, "")
               : takeEndOfRange(rest = rest.substr(1));
  }
  if (!first || !last || !rest.empty() || *last < *first)
    fail(where, fmt::format("'{}' is no range of characters", word),
         R"(write "U+0400-U+04FF", "a-z", one character such as "€", "ascii", "latin1" or "all")");
  return {*first, *last, word};
}

// Returns a text such as "'é' (U+00E9)".
std::string describeCharacter(char32_t character) {
  return fmt::format("'{}' (U+{:04X})", utf8Of(character), std::uint32_t{character});
}

}  // namespace

const Setting rangesSetting{
    .name = "ranges",
    .shape = Setting::Shape::List,
    .help =
        R"(Takes the characters that the fonts have of these: "U+0400-U+04FF", "a-z", one character, "ascii", "latin1" or "all". With neither ranges nor text, it is Latin-1, or all for a font with no Latin letters or digits, such as one of icons.)",
    .refine = [](Words& words, const Location& where) {
      for (const std::string& word : words) parseRange(word, where);
    }};
const Setting textSetting{
    .name = "text",
    .shape = Setting::Shape::List,
    .help = "Takes each character of these text files, which are paths or globs.",
    .refine = [](Words& words, const Location& where) {
      for (std::string& word : words) word = assetPath(word, where);
    }};
const Warning missingGlyphWarning{
    "missing_glyph", "A font's text has a character that neither it nor a fallback has.", true};
const Warning needsShapingWarning{
    "needs_shaping", "A font's text is in a script that the runtime's layout does not shape.",
    true};

std::vector<CharacterRange> rangesOf(const Settings& settings, bool hasLatin) {
  std::vector<CharacterRange> ranges;
  for (const std::string& word : settings.words(rangesSetting))
    ranges.push_back(parseRange(word, {}));
  if (ranges.empty() && settings.words(textSetting).empty())
    ranges.push_back(parseRange(hasLatin ? "latin1" : "all", {}));
  return ranges;
}

void findCharacters(const Job& job, FindCharacters /*payload*/, Context& context) {
  std::set<char32_t> characters;
  std::set<std::uint32_t> reportedScripts;
  bool hasReportedMark = false;
  forEachCharacter(job, context, [&](char32_t character, auto place) {
    if (!characters.insert(character).second) return;
    const bool isShaped = needsShaping(character);
    if (isShaped && reportedScripts.insert(scriptOf(character)).second) {
      context.report(needsShapingWarning.at(
          place(),
          fmt::format("{} is of a script that needs shaping, and kiln::layOutText does none",
                      describeCharacter(character)),
          "draw such text with a shaper, such as HarfBuzz, and list its font under files"));
    } else if (!isShaped && isCombiningMark(character) && !std::exchange(hasReportedMark, true)) {
      context.report(needsShapingWarning.at(
          place(),
          fmt::format("U+{:04X} is a combining mark, and kiln::layOutText does not fit marks to "
                      "their letters",
                      std::uint32_t{character}),
          "save the text in Unicode's form NFC, where a letter with an accent is one character"));
    }
  });
  context.summarize(toWire(characters));
}

std::set<char32_t> charactersOfTexts(const Job& job, Context& context) {
  const Words* texts = job.settings.find(textSetting.name);
  if (texts == nullptr) return {};
  Job finder{job.type, job.source, {}, noTarget};
  finder.settings.set(textSetting.name, *texts);
  return fromWire<std::set<char32_t>>(
      context.requiredSummaryOf(fontType, withPayload(finder, FindCharacters()), {}).bytes);
}

void reportMissing(std::set<char32_t> missing, const Job& job, Context& context) {
  if (missing.empty()) return;
  constexpr std::size_t mostMessages = 5;
  std::size_t messageCount = 0;
  forEachCharacter(job, context, [&](char32_t character, auto place) {
    if (messageCount == mostMessages || missing.erase(character) == 0) return;
    const bool isLast = ++messageCount == mostMessages && !missing.empty();
    context.report(missingGlyphWarning.at(
        place(),
        fmt::format("'{}' {} no glyph for {}{}", job.source,
                    job.settings.find("fallbacks") != nullptr ? "and its fallbacks have" : "has",
                    describeCharacter(character),
                    isLast ? fmt::format(", nor for {} more", missing.size()) : ""),
        "add a font that has it to the setting fallbacks"));
  });
}

}  // namespace kiln::pipeline
