#include "pipeline/builders/model/import/collada/collada_file.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/base/text/uri.hpp"
#include "pipeline/builders/model/import/line_words.hpp"

namespace kiln::pipeline {
namespace {

template <typename Visit>
void forEachWord(XmlElement element, Visit visit) {
  for (const XmlElement piece : element.children()) {
    for (const char* at = piece.value(); *at != '\0';) {
      const char* start = at;
      while (*at != '\0' && !isSpace(*at)) ++at;
      if (at > start) visit(std::string_view(start, at));
      while (isSpace(*at)) ++at;
    }
  }
}

}  // namespace

std::string nameOrIdOf(XmlElement element) {
  return std::string(attributeOf(element, attributeOf(element, "name").empty() ? "id" : "name"));
}

ColladaFile::ColladaFile(SourceFile file) : file_(asTextFile(std::move(file))) {
  if (const auto parsed = document_.load_buffer(file_.contents.data(), file_.contents.size());
      !parsed) {
    const auto offset = std::min<std::size_t>(parsed.offset, file_.contents.size());
    const bool isAtEnd = file_.contents.find('>', offset + 1) == std::string_view::npos;
    fail(lines_.locate(offset),
         isAtEnd ? "the file is cut short, or is not XML"
                 : fmt::format("the file is not XML: {}", lowerCase(parsed.description())),
         "export or copy it again");
  }
  if (!root()) fail(start(), "the file has no <COLLADA> element", "export it again as Collada");
  root().find_node([&](XmlElement element) {
    if (const auto id = attributeOf(element, "id"); !id.empty()) byId_.emplace(id, element);
    if (isNamed(element, "image")) imageNumbers_.emplace(element, imageNumbers_.size());
    return false;
  });
  if (!authoringTool().starts_with("Blender ")) return;
  for (const XmlElement controller : root().child("library_controllers").children()) {
    const XmlElement morph = controller.child("morph");
    if (const XmlElement base = find(attributeOf(morph, "source"), "geometry"))
      strayMorphs_.emplace(base, morph);
  }
}

Location ColladaFile::locate(XmlElement element) const {
  const std::ptrdiff_t offset = element.offset_debug();
  return offset > 0 ? lines_.locate(std::min<std::size_t>(offset - 1, file_.contents.size()))
                    : start();
}

void ColladaFile::reject(XmlElement element, std::string_view complaint) const {
  fail(locate(element), fmt::format("<{}> {}", element.name(), complaint),
       "export the model again");
}

XmlElement ColladaFile::find(std::string_view url, std::string_view names) const {
  url = trim(url);
  if (url.starts_with('#')) url.remove_prefix(1);
  XmlElement first;
  for (const std::string& id : {std::string(url), percentDecoded(url)}) {
    for (auto [it, end] = byId_.equal_range(id); it != end; ++it) {
      if (isOneOf(it->second.name(), names) &&
          (!first || it->second.offset_debug() < first.offset_debug()))
        first = it->second;
    }
    if (first) break;
  }
  return first;
}

XmlElement ColladaFile::follow(XmlElement element, const char* attribute,
                               std::string_view names) const {
  const std::string_view url = attributeOf(element, attribute);
  const XmlElement found = find(url, names);
  if (found) return found;
  const bool isElsewhere = !url.starts_with('#') && url.find('#') != std::string_view::npos;
  reject(element, fmt::format("refers to '{}', which is {}", url,
                              isElsewhere ? "in another file" : "not in the file"));
}

std::vector<double> ColladaFile::numbersIn(XmlElement element) const {
  std::vector<double> numbers;
  forEachWord(element, [&](std::string_view word) {
    double number = 0;
    const char* end = word.data() + word.size();
    numbers.push_back(parseDecimal(word.data(), end, number).ptr == end ? number : std::nan(""));
  });
  return numbers;
}

std::vector<double> ColladaFile::numbersIn(XmlElement element, std::size_t count) const {
  std::vector numbers = numbersIn(element);
  if (numbers.size() != count ||
      !std::ranges::all_of(numbers, [](double it) { return std::abs(it) < 1e38; }))
    reject(element, fmt::format("must have {} finite numbers", count));
  return numbers;
}

// The index -1 has a meaning, and comes back as the largest.
std::vector<std::uint32_t> ColladaFile::indicesIn(XmlElement element) const {
  std::vector<std::uint32_t> indices;
  for (const double number : numbersIn(element)) {
    if (!(number >= -1 && number <= UINT32_MAX))
      reject(element, fmt::format("has {}, which is no index", number));
    indices.push_back(number < 0 ? UINT32_MAX : static_cast<std::uint32_t>(number));
  }
  return indices;
}

// A <param> with no name stands for a number to pass over, unless none of them has a name.
ColladaRows ColladaFile::readRows(XmlElement source) const {
  const XmlElement accessor = source.child("technique_common").child("accessor");
  const XmlElement own = source.child("float_array");
  const std::vector all = numbersIn(
      own ? own : follow(accessor ? accessor : source, "source", "float_array int_array"));
  const std::size_t stride = accessor.attribute("stride").as_uint(1);
  const std::size_t offset = accessor.attribute("offset").as_uint();
  const std::size_t count = accessor.attribute("count").as_uint();
  if (count == 0 || stride == 0) return {};
  std::vector<std::size_t> columns;
  std::size_t place = 0;
  for (const XmlElement parameter : accessor.children("param")) {
    if (!attributeOf(parameter, "name").empty() && place < stride) columns.push_back(place);
    ++place;
  }
  if (columns.empty() || (place == 1 && stride > 1)) {
    columns.resize(std::min<std::size_t>(stride, 16));  // One parameter may be a whole matrix.
    std::iota(columns.begin(), columns.end(), 0);
  }
  if (offset + (count - 1) * stride + columns.back() >= all.size())
    reject(accessor, fmt::format("has {} rows of {} numbers, and its array has {} numbers", count,
                                 stride, all.size()));
  ColladaRows rows{{}, columns.size()};
  for (std::size_t row = 0; row < count; ++row) {
    for (const std::size_t column : columns)
      rows.numbers.push_back(all[offset + row * stride + column]);
  }
  return rows;
}

const ColladaRows& ColladaFile::rowsOf(XmlElement input, std::size_t leastWidth) {
  const XmlElement source = follow(input, "source", "source");
  if (!sources_.contains(source)) sources_[source] = readRows(source);
  const ColladaRows& rows = sources_.at(source);
  if (rows.count() > 0 && rows.width < leastWidth)
    reject(input, fmt::format("needs {} numbers in each row, and its source has {}", leastWidth,
                              rows.width));
  return rows;
}

std::vector<std::string_view> ColladaFile::wordsOf(XmlElement input) const {
  std::vector<std::string_view> words;
  for (const XmlElement array : follow(input, "source", "source").children()) {
    if (isOneOf(array.name(), "Name_array IDREF_array SIDREF_array"))
      forEachWord(array, [&](std::string_view word) { words.push_back(word); });
  }
  return words;
}

}  // namespace kiln::pipeline
