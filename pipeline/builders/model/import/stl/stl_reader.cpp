// An STL file is a list of loose triangles, as text or as bytes. It states no unit and no axes.
#include <numeric>

#include "kiln/container.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/conversions.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/builders/model/import/line_words.hpp"
#include "pipeline/builders/model/import/polygon.hpp"

namespace kiln::pipeline {
namespace {

// A binary file is a title, a u32 count, and for each triangle a normal, three corners and a u16.
constexpr std::size_t stlTitleSize = 80;
constexpr std::size_t stlHeaderSize = stlTitleSize + 4;
constexpr std::size_t facetSize = 50;

// Two programs keep five bits a channel in a triangle's u16. Magics has red lowest, sets the top
// bit for the colour in its title, and says "COLOR=" there. VisCAM has blue lowest, and clears that
// bit for none.
std::optional<Rgba16> colorOfFacet(unsigned bits, std::string_view title) {
  const auto channel = [&](int shift) { return static_cast<float>(bits >> shift & 31) / 31; };
  const bool hasTopBit = (bits & 0x8000) != 0;
  const std::size_t at = title.find("COLOR=");
  if (at == std::string_view::npos || at + 10 > title.size())
    return hasTopBit ? std::optional(colorOf({channel(10), channel(5), channel(0), 1}))
                     : std::nullopt;
  const auto ofTitle = [&](std::size_t place) {
    return static_cast<float>(title[at + 6 + place] & 0xFF) / 255;
  };
  return hasTopBit ? colorOf({ofTitle(0), ofTitle(1), ofTitle(2), 1})
                   : colorOf({channel(0), channel(5), channel(10), 1});
}

Mesh readBinaryStl(const SourceFile& file, std::size_t count) {
  requireWithinLimits(3 * count, count, file.start());
  const Bytes bytes = bytesOf(file.contents);
  const Location start = file.start();
  Mesh mesh;
  for (std::size_t at = stlHeaderSize; mesh.positions.size() < 3 * count; at += facetSize) {
    std::array<double, 12> numbers{};
    std::ranges::copy(recordAt<std::array<float, 12>>(bytes, at), numbers.begin());
    for (std::size_t corner = 1; corner <= 3; ++corner)
      mesh.positions.push_back(positionOf(std::span(numbers).subspan(3 * corner), start));
    mesh.normals.resize(mesh.positions.size(), finiteOrZero(numbers));
    if (const auto color = colorOfFacet(recordAt<std::uint16_t>(bytes, at + 48),
                                        file.contents.substr(0, stlTitleSize))) {
      mesh.colors.resize(mesh.positions.size() - 3, whiteVertex);
      mesh.colors.resize(mesh.positions.size(), *color);
    }
  }
  if (!mesh.colors.empty()) mesh.colors.resize(mesh.positions.size(), whiteVertex);
  mesh.indices.resize(mesh.positions.size());
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
  return mesh;
}

Mesh readTextStl(const SourceFile& file, Scene& scene) {
  const Location start = file.start();
  Mesh mesh;
  Vector3 normal{};
  std::vector<std::uint32_t> face;
  bool isClosed = false;
  for (LineWords words(file); !words.atEnd(); words.nextStatement()) {
    for (std::string word; !(word = lowerCase(words.word())).empty();) {
      if (word == "solid" || word == "endsolid") {
        isClosed = word == "endsolid";
        break;  // The rest of the line is a name.
      }
      if (word == "normal")
        normal = finiteOrZero(
            std::array{words.number<double>(), words.number<double>(), words.number<double>()});
      if (word == "vertex") {
        face.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
        mesh.positions.push_back(
            {words.finiteNumber(), words.finiteNumber(), words.finiteNumber()});
        mesh.normals.push_back(normal);
        requireWithinLimits(mesh.positions.size(), 0, start);
      } else if (word == "endloop" || word == "endfacet") {
        noteIfNoArea(face.size(), scene);
        appendFace(std::exchange(face, {}), mesh, start);
      }
    }
  }
  if (!isClosed) failCutShort(file);
  return mesh;
}

}  // namespace

// A binary file may start with "solid" too, but text has no NUL.
Scene readStl(SourceFile&& file, Context& /*context*/) {
  const std::size_t size = file.contents.size();
  const std::size_t count =
      size < stlHeaderSize ? 0 : recordAt<std::uint32_t>(bytesOf(file.contents), stlTitleSize);
  const std::size_t binarySize = stlHeaderSize + count * facetSize;
  const SourceFile text = size == binarySize ? file : asTextFile(file);
  const bool isText = size != binarySize &&
                      lowerCase(trim(text.contents).substr(0, 5)) == "solid" &&
                      text.contents.substr(0, stlHeaderSize).find('\0') == std::string_view::npos;
  if (!isText && size < binarySize) failCutShort(file);

  Scene scene;
  scene.conventions.hasSrgbColors = true;
  scene.materials.emplace_back();
  Mesh mesh = isText ? readTextStl(text, scene) : readBinaryStl(file, count);
  scene.geometries.emplace_back(Geometry{std::move(mesh)}).endRange(0);
  scene.addInstance({}, file.start());
  return scene;
}

}  // namespace kiln::pipeline
