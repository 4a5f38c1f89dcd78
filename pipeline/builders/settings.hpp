#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/base/diagnostic.hpp"

namespace kiln::pipeline {

class Value;

// A setting's value, whether it came from Lua or from --set: one word, a list of words, or a table
// as "key=value" or "key.inner=value" words. One form makes values simple to compare, hash and send
// to a worker.
using Words = std::vector<std::string>;

// The one definition of a setting.
struct Setting {
  enum class Shape : std::uint8_t { One, List, Table };

  std::string_view name;
  Shape shape = Shape::One;
  std::vector<std::string_view> choices;  // With no choices, any word will do.
  std::string_view fallback;              // The default of a Shape::One.
  std::string_view help;
  // Any further check; it may also rewrite the words into their one spelling.
  void (*refine)(Words& words, const Location& where) = nullptr;
  bool isName =
      false;  // Its one word is a name. Otherwise a word with no choices or default is a path.
  bool holdsLists = false;  // A key of this Shape::Table may have a list of values.
};

Setting flagSetting(std::string_view name, bool fallback, std::string_view help);

// NaN if the word is no finite number.
double numberIn(std::string_view word);
// Fails unless the word is a number in this range, and gives it its one spelling.
void checkNumber(std::string& word, std::string_view name, double least, double most,
                 const Location& where);

// Does the same, and takes no fraction.
void checkWholeNumber(std::string& word, std::string_view name, double least, double most,
                      const Location& where);

// Checked values, by name. A setting that is not here has its default.
class Settings {
 public:
  struct Item {
    std::string name;
    Words words;

    bool operator==(const Item&) const = default;
  };

  const Words* find(std::string_view name) const;
  std::string_view word(const Setting& setting) const;
  bool flag(const Setting& setting) const { return word(setting) == "true"; }
  // Returns the value of a setting that refines with checkNumber.
  double number(const Setting& setting) const { return numberIn(word(setting)); }
  std::uint32_t wholeNumber(const Setting& setting) const {
    return static_cast<std::uint32_t>(number(setting));
  }
  // Returns the value of a setting whose choices are in the order of an enum.
  template <typename Enum>
  Enum choice(const Setting& setting) const {
    return static_cast<Enum>(std::ranges::find(setting.choices, word(setting)) -
                             setting.choices.begin());
  }
  std::span<const std::string> words(const Setting& setting) const;

  // Returns just these settings, for a job that takes them over from another.
  Settings only(std::span<const Setting* const> definitions) const;

  void set(std::string_view name, Words words);
  void erase(std::string_view name);
  void overrideWith(const Settings& stronger);
  // Removes the default values, so that a job which spells one out equals a job which does not.
  void dropDefaults(std::span<const Setting* const> definitions);
  // Adds the default values, so that a registered job gets them whatever the project's defaults
  // are.
  void spellOutDefaults(std::span<const Setting* const> definitions);

  bool operator==(const Settings&) const = default;

  std::vector<Item> items;  // Sorted by name.
};

template <typename Wire>
void fields(Wire& wire, Settings::Item& it) {
  wire(it.name, it.words);
}
template <typename Wire>
void fields(Wire& wire, Settings& it) {
  wire(it.items);
}

// Fails with a suggestion if there is no such setting. `owner` is the list, such as "meshes".
const Setting& findSetting(std::span<const Setting* const> definitions, std::string_view key,
                           std::string_view owner, const Location& where);

// These three fail unless the value is one that the setting takes, and give it its one spelling.
Words checkSetting(const Setting& setting, Words words, const Location& where);
Words readSetting(const Setting& setting, Value value);
// Parses a value from the command line, where commas make a list.
Words parseSetting(const Setting& setting, std::string_view text);
// Sets one setting from the command line's "KEY=VALUE".
void applyAssignment(Settings& settings, std::span<const Setting* const> definitions,
                     std::string_view assignment, std::string_view owner);

// Splits a word of a Shape::Table. The value of a bare key is empty.
std::pair<std::string_view, std::string_view> splitPair(std::string_view word);
// Does the same where the key is an artist's name for something, which may itself hold '='.
std::pair<std::string_view, std::string_view> splitNamedPair(std::string_view word);

}  // namespace kiln::pipeline
