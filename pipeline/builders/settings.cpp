#include "pipeline/builders/settings.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/script/document.hpp"

namespace kiln::pipeline {
namespace {

std::string wordOf(Value value) {
  if (value.isText()) return std::string(value.text());
  if (!value.isNumber() && value.kind() != ValueKind::Boolean) {
    value.expected("a word, a number, true or false");
  }
  return value.describe();
}

// A nested table's keys are joined by dots, and a nested list repeats its key for each item.
void addPairs(const std::string& key, Value value, Words& words) {
  if (!value.isTable() || value.isEmptyTable()) return words.push_back(key + '=' + wordOf(value));
  for (const Value item : value.entries()) {
    if (item.keyId() == noKey) words.push_back(key + '=' + wordOf(item));
  }
  for (const Value field : value.fields()) addPairs(key + '.' + field.key(), field, words);
}

}  // namespace

Setting flagSetting(std::string_view name, bool fallback, std::string_view help) {
  return {name, Setting::Shape::One, {"true", "false"}, fallback ? "true" : "false", help};
}

double numberIn(std::string_view word) {
  double number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size() && std::isfinite(number)
             ? number
             : std::nan("");
}

void checkNumber(std::string& word, std::string_view name, double least, double most,
                 const Location& where) {
  const double number = numberIn(word);
  if (!(number >= least && number <= most))
    fail(where, fmt::format("{} cannot be '{}'", name, word),
         fmt::format("give a number from {} to {}", least, most));
  word = fmt::format("{}", number);
}

void checkWholeNumber(std::string& word, std::string_view name, double least, double most,
                      const Location& where) {
  checkNumber(word, name, least, most, where);
  if (numberIn(word) != std::floor(numberIn(word)))
    fail(where, fmt::format("{} cannot be '{}'", name, word), "give a whole number");
}

const Words* Settings::find(std::string_view name) const {
  const auto item = std::ranges::find(items, name, &Item::name);
  return item == items.end() ? nullptr : &item->words;
}

std::string_view Settings::word(const Setting& setting) const {
  const Words* found = find(setting.name);
  return found == nullptr || found->empty() ? setting.fallback : found->front();
}

std::span<const std::string> Settings::words(const Setting& setting) const {
  const Words* found = find(setting.name);
  return found == nullptr ? std::span<const std::string>() : *found;
}

void Settings::set(std::string_view name, Words words) {
  const auto place = std::ranges::lower_bound(items, name, std::less(), &Item::name);
  if (place != items.end() && place->name == name) {
    place->words = std::move(words);
  } else {
    items.insert(place, {std::string(name), std::move(words)});
  }
}

void Settings::erase(std::string_view name) {
  std::erase_if(items, [&](const Item& item) { return item.name == name; });
}

Settings Settings::only(std::span<const Setting* const> definitions) const {
  Settings chosen;
  for (const Setting* setting : definitions) {
    if (const Words* words = find(setting->name)) chosen.set(setting->name, *words);
  }
  return chosen;
}

void Settings::overrideWith(const Settings& stronger) {
  for (const Item& item : stronger.items) set(item.name, item.words);
}

void Settings::dropDefaults(std::span<const Setting* const> definitions) {
  if (items.empty()) return;
  for (const Setting* setting : definitions) {
    const bool isDefault = setting->shape == Setting::Shape::One
                               ? word(*setting) == setting->fallback
                               : words(*setting).empty();
    if (isDefault) erase(setting->name);
  }
}

void Settings::spellOutDefaults(std::span<const Setting* const> definitions) {
  for (const Setting* setting : definitions) {
    if (find(setting->name) != nullptr) continue;
    set(setting->name,
        setting->shape == Setting::Shape::One ? Words{std::string(setting->fallback)} : Words());
  }
}

const Setting& findSetting(std::span<const Setting* const> definitions, std::string_view key,
                           std::string_view owner, const Location& where) {
  std::vector<std::string_view> names;
  for (const Setting* setting : definitions) {
    if (foldKey(setting->name) == foldKey(key)) return *setting;
    names.push_back(setting->name);
  }
  fail(where, fmt::format("'{}' is not a setting of {}", key, owner), suggestName(key, names));
}

Words checkSetting(const Setting& setting, Words words, const Location& where) {
  if (setting.shape == Setting::Shape::One && words.size() != 1) {
    fail(where, fmt::format("{} takes one value, not {}", setting.name, words.size()),
         std::string(setting.help));
  }
  for (std::string& word : words) {
    if (setting.choices.empty()) break;
    const auto choice = std::ranges::find_if(
        setting.choices, [&](std::string_view name) { return foldKey(name) == foldKey(word); });
    if (choice == setting.choices.end()) {
      fail(where, fmt::format("{} cannot be '{}'", setting.name, word),
           suggestName(word, setting.choices));
    }
    word = *choice;
    if (std::ranges::count(words, word) > 1) {
      fail(where, fmt::format("{} has '{}' twice", setting.name, word), "remove one");
    }
  }
  if (setting.refine != nullptr) setting.refine(words, where);
  return words;
}

Words readSetting(const Setting& setting, Value value) {
  if (!value.isTable()) return checkSetting(setting, {wordOf(value)}, value.location());
  Words words;
  const bool hasKeys = setting.shape == Setting::Shape::Table;
  for (const Value item : hasKeys ? value.entries() : value.items()) {
    if (item.keyId() == noKey) words.push_back(wordOf(item));
  }
  for (const Value field : value.fields()) {
    if (field.itemCount() > 0 && !setting.holdsLists)
      field.expected("a word, a number, true or false");
    addPairs(field.key(), field, words);
  }
  return checkSetting(setting, std::move(words), value.location());
}

Words parseSetting(const Setting& setting, std::string_view text) {
  Words words;
  for (const std::string_view word : split(text, ',')) words.emplace_back(trim(word));
  return checkSetting(setting, std::move(words), {});
}

void applyAssignment(Settings& settings, std::span<const Setting* const> definitions,
                     std::string_view assignment, std::string_view owner) {
  const auto [key, text] = splitPair(assignment);
  const Setting& setting = findSetting(definitions, key, owner, {});
  if (key == assignment) {
    fail({}, fmt::format("--set gives {} no value", key), fmt::format("write {}=VALUE", key));
  }
  settings.set(setting.name, parseSetting(setting, text));
}

std::pair<std::string_view, std::string_view> splitPair(std::string_view word) {
  const std::size_t equals = word.find('=');
  if (equals == std::string_view::npos) return {word, {}};
  return {word.substr(0, equals), word.substr(equals + 1)};
}

std::pair<std::string_view, std::string_view> splitNamedPair(std::string_view word) {
  const std::size_t equals = word.rfind('=');
  return {word.substr(0, equals), word.substr(equals + 1)};
}

}  // namespace kiln::pipeline
