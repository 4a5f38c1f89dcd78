#include "pipeline/builders/model/import/table/vertex_parser.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/table/table_settings.hpp"

namespace kiln::pipeline {
namespace {

// What bare numbers are when there is no layout: three are the first column, seven are both.
constexpr Column usualColumns[] = {{"position", Part::Position, 3}, {"color", Part::Color, 4}};

// The largest double that rounds to a finite float.
constexpr double largestFloat = 0x1.fffffefffffffp127;

[[noreturn]] void rejectNumber(Value value) {
  value.reject(fmt::format("is {}, which is not a finite 32-bit number", value.describe()),
               fmt::format("the limit is {}; look for a division by zero",
                           std::numeric_limits<float>::max()));
}

[[noreturn]] void rejectRepeat(Value value, Part part) {
  value.reject(fmt::format("gives the vertex's {} a second time", spellingOf(part).name),
               "remove one of the two");
}

// This, forEachField and readPart take a Value by reference. GCC would copy it by storing its two
// halves and at once loading them as one, which stalls the processor.
inline void store(const Value& value, Part part, std::uint32_t component, WrittenVertex& vertex) {
  const double number = value.number();
  if (!(std::abs(number) <= largestFloat)) rejectNumber(value);
  if (vertex.has(part, component)) rejectRepeat(value, part);
  vertex.set(part, component, static_cast<float>(number));
  if (part == Part::Color) vertex.colorSources[component] = value;
}

std::string describeWidth(const PartSpelling& spelling) {
  return spelling.fewest == spelling.most
             ? fmt::format("a {} has {} numbers", spelling.name, spelling.most)
         : spelling.fewest == 1
             ? fmt::format("a vertex has up to {} {}", spelling.most, spelling.name)
             : fmt::format("a {} has {} or {} numbers", spelling.name, spelling.fewest,
                           spelling.most);
}

void checkPartWidth(Value table, Part part) {
  const PartSpelling& spelling = spellingOf(part);
  if (!table.isTable()) table.expected("a table of numbers", describeWidth(spelling));
  if (table.itemCount() <= spelling.most) return;
  table.reject(fmt::format("has {} numbers, and the limit is {}", table.itemCount(), spelling.most),
               describeWidth(spelling));
}

[[noreturn]] void rejectKey(Value field, Part part) {
  const PartSpelling& spelling = spellingOf(part);
  fail(field.keyLocation(), fmt::format("'{}' is no part of a {}", field.key(), spelling.name),
       fmt::format("use bare numbers, or the keys {}", spelling.components));
}

[[noreturn]] void rejectIncomplete(Value table, Part part, std::uint32_t given) {
  const PartSpelling& spelling = spellingOf(part);
  const std::string_view spellings = split(spelling.components, ' ')[std::countr_one(given)];
  table.reject(fmt::format("has no {} for its {}", split(spellings, '/')[0], spelling.name),
               describeWidth(spelling));
}

inline void requireComplete(Value table, Part part, const WrittenVertex& vertex) {
  const std::uint32_t given = vertex.givenOf(part);
  const bool complete = (given & 0b111) == 0b111 ||
                        ((part == Part::Uv || part == Part::Uv1) && given == 0b11) ||
                        (part >= Part::Joints && (given == 0b1 || given == 0b11));
  if (given != 0 && !complete) rejectIncomplete(table, part, given);
}

}  // namespace

VertexParser::VertexParser(const Settings& settings) {
  for (const std::string& word : settings.words(layoutSetting)) {
    layout_.push_back(*std::ranges::find(layoutColumns(), word, &Column::name));
    layoutWidth_ += layout_.back().width;
  }
}

// Of two faults in one vertex, the same must be reported whichever reader ordered its fields. So a
// vertex that fails is read again, slowly, in the order of its keys.
template <typename Read>
void VertexParser::withStableErrors(WrittenVertex& vertex, Read read) {
  const auto givenBefore = vertex.given;
  try {
    read();
  } catch (const Failure&) {
    inKeyOrder_ = true;
    vertex.given = givenBefore;
    read();
  }
}

template <typename Visit>
void VertexParser::forEachField(const Value& table, Visit visit) const {
  if (inKeyOrder_) [[unlikely]] {
    for (const Value field : table.fields()) visit(field);
    return;
  }
  for (const Value entry : table.entries()) {
    if (entry.keyId() != noKey) visit(entry);
  }
}

void VertexParser::readVertex(Value table, WrittenVertex& vertex) {
  withStableErrors(vertex, [&] { readEntries(table, vertex); });
}

void VertexParser::readParallelItem(Value table, Part part, WrittenVertex& vertex) {
  withStableErrors(vertex, [&] { readPart(table, part, vertex); });
}

void VertexParser::readFlat(Value::Entries::Iterator& next, WrittenVertex& vertex) {
  readRow(next, flatWidth(), vertex);
}

void VertexParser::readEntries(Value table, WrittenVertex& vertex) {
  if (!table.isTable()) table.expected("a vertex, such as { position = { 0, 0, 0 } }");
  if (table.itemCount() > 0) {
    checkRowWidth(table);
    auto next = table.entries().begin();
    readRow(next, table.itemCount(), vertex);
  }
  bool hasLooseNumbers = false;
  forEachField(table, [&](Value entry) {
    const VertexKey& key = vertexKeys_.of(entry, vertexKeyOf);
    if (!key.part) {
      noteUnknown(entry);
    } else if (key.component) {
      store(entry, *key.part, *key.component, vertex);
      hasLooseNumbers = true;
    } else {
      readPart(entry, *key.part, vertex);
    }
  });
  for (std::size_t part = 0; hasLooseNumbers && part < partCount; ++part) {
    requireComplete(table, static_cast<Part>(part), vertex);
  }
  if (!vertex.has(Part::Position)) table.reject("has no position", "add position = { x, y, z }");
}

void VertexParser::noteUnknown(Value field) { unknownKeys_.try_emplace(field.key(), field); }

void VertexParser::readPart(Value table, Part part, WrittenVertex& vertex) {
  if (!table.isTable() || table.itemCount() > 3) checkPartWidth(table, part);
  std::uint32_t place = 0;
  for (const Value entry : table.entries()) {
    if (entry.keyId() == noKey) store(entry, part, place++, vertex);
  }
  if (table.hasFields()) readPartFields(table, part, vertex);
  requireComplete(table, part, vertex);
}

void VertexParser::readPartFields(Value table, Part part, WrittenVertex& vertex) {
  forEachField(table, [&](Value field) {
    const auto component = componentKeys_[static_cast<std::size_t>(part)].of(
        field, [part](std::string_view key) { return componentOf(part, key); });
    if (!component) rejectKey(field, part);
    store(field, part, *component, vertex);
  });
}

void VertexParser::readRow(Value::Entries::Iterator& next, std::uint32_t width,
                           WrittenVertex& vertex) const {
  const bool lacksAlpha = hasLayout() && width < layoutWidth_;
  for (const Column& column : hasLayout() ? std::span<const Column>(layout_) : usualColumns) {
    const std::uint32_t count = lacksAlpha && column.part == Part::Color ? 3 : column.width;
    for (std::uint32_t component = 0; component < count && width > 0; ++component, --width) {
      while ((*next).keyId() != noKey) ++next;
      if (column.part) store(*next, *column.part, component, vertex);
      ++next;
    }
  }
}

void VertexParser::checkRowWidth(Value table) const {
  const std::uint32_t width = table.itemCount();
  if (hasLayout()) {
    const bool mayLackAlpha = std::ranges::count(layout_, "color", &Column::name) > 0;
    if (width == layoutWidth_ || (mayLackAlpha && width + 1 == layoutWidth_)) return;
  } else if (width == 3 || width == 7) {
    return;
  }
  for (const Value entry : table.entries()) {
    if (entry.keyId() == noKey && !entry.isNumber()) {
      entry.expected("a number", entry.isTable() ? "name it, as in position = { 0, 0, 0 }" : "");
    }
  }
  const std::string has = fmt::format("has {}", counted(width, "bare number", "bare numbers"));
  if (hasLayout()) {
    table.reject(fmt::format("{}, but the layout takes {}", has, layoutWidth_),
                 std::string(layoutSetting.help));
  }
  table.reject(fmt::format("{}; 3 are a position, and 7 a position and a colour", has),
               R"(say what they are with the setting layout, such as { "position", "normal" })");
}

}  // namespace kiln::pipeline
