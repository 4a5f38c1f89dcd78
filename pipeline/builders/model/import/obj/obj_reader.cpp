#include <algorithm>
#include <charconv>
#include <map>

#include <fmt/format.h>

#include "pipeline/base/system/memory.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/conversions.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/builders/model/import/line_words.hpp"
#include "pipeline/builders/model/import/obj/mtl_reader.hpp"
#include "pipeline/builders/model/import/obj/obj_objects.hpp"
#include "pipeline/builders/model/import/polygon.hpp"
#include "pipeline/builders/model/import/side_files.hpp"
#include "pipeline/builders/model/model_warnings.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {
namespace {

// A face may name what is written after it, so its numbers are checked at the end.
template <typename Item>
struct NumberedList {
  const char* name;
  std::vector<Item> items;
  std::uint32_t highestUsed = 0;
  const char* placeOfHighest = nullptr;
};

constexpr Vector4 uncolored{255, 255, 255, 255};  // Full in either range.

// Numbered from 1, with 0 for none.
struct ObjCorner {
  std::uint32_t position;
  std::uint32_t uv;
  std::uint32_t normal;
  std::uint32_t previous;  // One more than the last vertex with this position.
};

class ObjReader {
 public:
  ObjReader(const SourceFile& file, Context& context)
      : file_(file), words_(file), library_(file, context) {
    // Room that stays untouched costs nothing, and growing would hold two copies.
    const auto reserve = [&](auto& items, std::size_t bytesForEach) {
      items.reserve(std::min(file.contents.size() / bytesForEach, 3 * maxTriangles));
      adviseHugePages(items.data(), items.capacity() * sizeof(*items.data()));
    };
    reserve(geometry_.mesh.indices, 16);
    reserve(corners_, 64);
    reserve(positions_.items, 64);
    reserve(normals_.items, 64);
    reserve(uvs_.items, 64);
  }

  Scene read() && {
    for (; !words_.atEnd(); words_.nextStatement()) {
      readStatement(words_.word());
      checkSize();
    }
    endRange();
    gatherVertices();
    for (const IndexRange fan : fans_)
      fitFanToFace(geometry_.mesh.indicesIn(fan), geometry_.mesh.positions, start_);
    for (const auto& [name, number] : materialNumbers_) {
      scene_.materials[number] =
          library_.find(std::string(name), name.empty() ? start_ : words_.locate(name.data()));
    }
    scene_.conventions.hasSrgbColors = true;
    addObjects(std::move(geometry_), namesOfRanges_, scene_, start_);
    return std::move(scene_);
  }

 private:
  void checkSize() const {
    requireWithinLimits(
        std::max(
            {positions_.items.size(), uvs_.items.size(), normals_.items.size(), corners_.size()}),
        geometry_.mesh.indices.size() / 3 + std::max<std::size_t>(face_.size(), 2) - 2, start_);
  }

  void readStatement(std::string_view keyword) {
    if (keyword == "v") {
      readPosition();
    } else if (keyword == "f") {
      readFace();
    } else if (keyword == "vn") {
      const Vector3 normal{words_.number(), words_.number(), words_.number()};
      normals_.items.push_back(std::isfinite(normal[0] + normal[1] + normal[2]) ? normal
                                                                                : Vector3());
    } else if (keyword == "vt") {
      uvs_.items.push_back({finiteNumber(), 1 - (words_.hasWord() ? finiteNumber() : 0)});
    } else if (keyword == "usemtl") {
      endRange();
      material_ = unquoted(words_.restOfLine());
    } else if (keyword == "o" || keyword == "g") {
      endRange();
      (keyword == "o" ? names_.object : names_.group) = unquoted(words_.restOfLine());
    } else if (keyword == "s") {
      readSmoothingGroup();
    } else if (keyword == "mtllib") {
      readLibraries();
    } else if (keyword.empty() && words_.take('#') && words_.word() == "MRGB") {
      readPolypaint();
    } else if (keyword == "l" || keyword == "p") {
      scene_.leftOut.emplace(keyword == "l" ? "lines" : "points");
    } else if (keyword == "curv" || keyword == "curv2") {
      scene_.leftOut.emplace("curves");
    } else if (keyword == "surf" && scene_.faults.empty()) {
      scene_.faults.push_back(leftOutWarning.lossAt(words_.locate(keyword.data()),
                                                    "curved surfaces are left out",
                                                    "export them as polygons"));
    }
  }

  // The faces before the first such statement are left to the crease angle.
  void readSmoothingGroup() {
    const std::string_view word = words_.word();
    const auto [group, isNew] = groupNumbers_.try_emplace(word, groupNumbers_.size() + 1);
    group_ = word.empty() || word == "0" || word == "off" ? flatShaded : group->second;
    groups_.resize(corners_.size(), smoothByAngle);
  }

  void readLibraries() {
    words_.hasWord();
    const Location where = words_.locate(words_.place());
    const std::string_view names = words_.restOfLine();
    if (!libraryNames_.insert(names).second || library_.read(names, where)) return;
    scene_.materialFaults.push_back(missingSideFileWarning.at(
        where, fmt::format("cannot find '{}' beside the model{}", names, encodingHint(names))));
  }

  float finiteNumber() { return words_.finiteNumber(); }

  // After x, y and z may come a weight, which only curves use, or a colour.
  void readPosition() {
    positions_.items.push_back({finiteNumber(), finiteNumber(), finiteNumber()});
    Vector4 color = uncolored;
    std::size_t count = 0;
    while (count < color.size() && words_.hasWord()) color[count++] = finiteNumber();
    if (count < 3) return;
    colors_.resize(positions_.items.size(), uncolored);
    colors_.back() = color;
  }

  // ZBrush writes the positions' colours in comments, as a mask, red, green and blue in hex.
  void readPolypaint() {
    for (std::string_view digits = words_.word(); digits.size() >= 8; digits.remove_prefix(8)) {
      std::uint32_t mrgb = 0;
      if (std::from_chars(digits.data(), digits.data() + 8, mrgb, 16).ptr != digits.data() + 8)
        return;
      const auto channel = [&](int shift) { return static_cast<float>(mrgb >> shift & 255) / 255; };
      if (paintedCount_ == colors_.size()) colors_.emplace_back();
      colors_[paintedCount_++] = {channel(16), channel(8), channel(0), uncolored[3]};
    }
  }

  template <typename Item>
  std::uint32_t readNumberIn(NumberedList<Item>& list, bool isNeeded) {
    const char* place = words_.place();
    std::int64_t number = words_.integer();
    if (!isNeeded && words_.place() == place) return 0;
    if (number < 0) number += std::ssize(list.items) + 1;
    // No file holds more items than bytes.
    if (number <= 0 || number > std::ssize(file_.contents)) rejectCorner(place, list);
    if (number > list.highestUsed) {
      if (number > std::int64_t{maxVertices}) rejectCorner(place, list);
      list.highestUsed = static_cast<std::uint32_t>(number);
      list.placeOfHighest = place;
    }
    return static_cast<std::uint32_t>(number);
  }

  template <typename Item>
  [[noreturn]] void rejectCorner(const char* place, const NumberedList<Item>& list) const {
    const std::string_view rest = file_.contents.substr(place - file_.contents.data(), 40);
    fail(words_.locate(place),
         fmt::format("'{}' is not one of the {} {}", rest.substr(0, rest.find_first_of("/ \t\r\n")),
                     list.items.size(), list.name),
         "they are numbered from 1, or backwards from -1");
  }

  std::uint32_t readCorner() {
    const char* place = words_.place();
    ObjCorner corner{readNumberIn(positions_, true)};
    if (words_.take('/')) corner.uv = readNumberIn(uvs_, false);
    if (words_.take('/')) corner.normal = readNumberIn(normals_, false);
    if (!words_.isWordEnd() && *words_.place() != '#')
      fail(words_.locate(place), "this is no corner of a face",
           "write position/uv/normal, as in 1/2/3, 1//3 or 1");

    if (corner.position >= lastOfPosition_.size())
      lastOfPosition_.resize(std::max<std::size_t>(corner.position, positions_.items.size()) + 1);
    corner.previous = lastOfPosition_[corner.position];
    constexpr int longestSearch = 16;  // Welding finds any that this misses.
    for (std::uint32_t other = corner.previous, tries = 0; other != 0 && tries < longestSearch;
         ++tries) {
      const ObjCorner& known = corners_[other - 1];
      if (known.uv == corner.uv && known.normal == corner.normal &&
          (groupNumbers_.empty() || groups_[other - 1] == group_))
        return other - 1;
      other = known.previous;
    }
    corners_.push_back(corner);
    if (!groupNumbers_.empty()) groups_.push_back(group_);
    return (lastOfPosition_[corner.position] = static_cast<std::uint32_t>(corners_.size())) - 1;
  }

  void readFace() {
    while (words_.hasWord()) {
      face_.push_back(readCorner());
      if (face_.size() > 4) checkSize();
    }
    std::vector<std::uint32_t>& indices = geometry_.mesh.indices;
    if (face_.size() < 3) noteIfNoArea(face_.size(), scene_);
    if (face_.size() > 3)
      fans_.push_back({static_cast<std::uint32_t>(indices.size()),
                       static_cast<std::uint32_t>(3 * (face_.size() - 2))});
    appendFan(face_, indices);
    face_.clear();
  }

  void endRange() {
    const auto [known, isNew] = materialNumbers_.emplace(material_, scene_.materials.size());
    if (isNew) scene_.materials.emplace_back();
    geometry_.endRange(known->second);
    namesOfRanges_.resize(geometry_.materials.size(), names_);
  }

  template <typename Item>
  std::vector<Item> gather(NumberedList<Item> list, std::uint32_t ObjCorner::*number) const {
    if (list.highestUsed > list.items.size()) rejectCorner(list.placeOfHighest, list);
    std::vector<Item> values;
    if (list.highestUsed == 0) return values;
    reserveLarge(values, corners_.size());
    for (const ObjCorner& corner : corners_)
      values.push_back(corner.*number == 0 ? Item() : list.items[corner.*number - 1]);
    return values;
  }

  void requireByteAlphas() const {
    const auto hasAlpha = [](const Vector4& it) { return it[3] != uncolored[3]; };
    if (!std::ranges::any_of(colors_, hasAlpha) ||
        std::ranges::any_of(colors_,
                            [](const Vector4& it) { return it != uncolored && it[3] > 1; }))
      return;
    fail(start_, "the colours run to 255 but no alpha is above 1, which is ambiguous",
         "export all four from 0 to 1, or all four from 0 to 255");
  }

  // Each list is freed as soon as it can be, since this is when most memory is in use.
  void gatherVertices() {
    if (!colors_.empty()) colors_.resize(positions_.items.size(), uncolored);
    lastOfPosition_ = std::vector<std::uint32_t>();
    geometry_.mesh.positions = gather(std::move(positions_), &ObjCorner::position);
    if (auto uvs = gather(std::move(uvs_), &ObjCorner::uv); !uvs.empty())
      geometry_.uvSets.push_back(std::move(uvs));
    geometry_.mesh.smoothingGroups = std::move(groups_);
    geometry_.mesh.normals = gather(std::move(normals_), &ObjCorner::normal);
    if (colors_.empty()) return;
    // Scanners write colours from 0 to 255.
    const float full =
        std::ranges::any_of(colors_,
                            [](const Vector4& it) {
                              return it != uncolored && std::max({it[0], it[1], it[2]}) >= 2;
                            })
            ? 255
            : 1;
    if (full == 255) requireByteAlphas();
    for (const ObjCorner& corner : corners_) {
      const auto [r, g, b, a] = colors_[corner.position - 1];
      geometry_.mesh.colors.push_back(colorOf({r / full, g / full, b / full, a / full}));
    }
  }

  const SourceFile& file_;
  const Location start_ = file_.start();
  LineWords words_;
  NumberedList<Vector3> positions_{"positions"};
  NumberedList<Vector2> uvs_{"uvs"};
  NumberedList<Vector3> normals_{"normals"};
  std::vector<Vector4> colors_;
  std::size_t paintedCount_ = 0;
  std::vector<ObjCorner> corners_;     // One for each vertex.
  std::vector<std::uint32_t> groups_;  // The same, once the file has named a smoothing group.
  std::uint32_t group_ = smoothByAngle;
  std::map<std::string_view, std::uint32_t> groupNumbers_;
  std::vector<std::uint32_t> lastOfPosition_;
  std::vector<std::uint32_t> face_;
  std::vector<IndexRange> fans_;
  ObjNames names_;
  std::vector<ObjNames> namesOfRanges_;
  std::string_view material_;
  std::map<std::string_view, std::size_t> materialNumbers_;
  std::set<std::string_view> libraryNames_;
  MaterialLibrary library_;
  Geometry geometry_;
  Scene scene_;
};

}  // namespace

Scene readObj(SourceFile&& file, Context& context) {
  const SourceFile text = asTextFile(std::move(file));
  return ObjReader(text, context).read();
}

}  // namespace kiln::pipeline
