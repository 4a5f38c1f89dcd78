#include "pipeline/builders/model/import/table/table_settings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/spelling.hpp"
#include "pipeline/builders/model/import/table/mesh_spellings.hpp"

namespace kiln::pipeline {
namespace {

// `skip` may be repeated, which a setting with choices would not allow.
void checkLayout(Words& words, const Location& where) {
  std::vector<std::string_view> names;
  for (const Column& column : layoutColumns()) names.push_back(column.name);
  for (std::string& word : words) {
    word = foldKey(word);
    if (std::ranges::find(names, word) == names.end()) {
      fail(where, fmt::format("layout cannot have '{}'", word), suggestName(word, names));
    }
  }
  requirePosition(words, where);
}

}  // namespace

void requirePosition(Words& words, const Location& where) {
  if (!words.empty() && std::ranges::count(words, "position") != 1) {
    fail(where, "the list must have 'position', once", "add it where the vertex has it");
  }
}

const Setting colorRangeSetting{.name = "color_range",
                                .choices = {"auto", "1", "255"},
                                .fallback = "auto",
                                .help =
                                    "The number for full brightness. With auto it is 255 if all "
                                    "are whole and some exceed 1, and then some alpha must too."};

const Setting indexBaseSetting{.name = "index_base",
                               .choices = {"0", "1"},
                               .fallback = "0",
                               .help = "The index of the source's first vertex."};

const Setting layoutSetting{
    .name = "layout",
    .shape = Setting::Shape::List,
    .help =
        "What the bare numbers of a vertex are, in order: position, normal, tangent, bitangent "
        "and rgb take 3, color, joints and weights 4, uv and uv1 2, and skip 1.",
    .refine = checkLayout};

const Warning colorClampedWarning{"color_clamped", "A colour is outside its range."};

const Warning colorMissingWarning{"color_missing", "Vertices without a colour are made white."};

}  // namespace kiln::pipeline
