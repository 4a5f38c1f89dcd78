// PLY has no fixed names for its tables and columns. These are the ones that scanners, MeshLab and
// Blender write. The format states no unit and no axes.
#include <algorithm>

#include <fmt/format.h>

#include "pipeline/builders/model/import/conversions.hpp"
#include "pipeline/builders/model/import/importers.hpp"
#include "pipeline/builders/model/import/ply/ply_file.hpp"
#include "pipeline/builders/model/import/polygon.hpp"

namespace kiln::pipeline {
namespace {

// Returns convert(numbers) for each row, or nothing unless the element has all these properties.
template <std::size_t Count, typename Convert>
auto rowsOf(const PlyElement& element, const std::string_view (&names)[Count], Convert convert) {
  std::array<const PlyProperty*, Count> columns{};
  std::ranges::transform(names, columns.begin(),
                         [&](std::string_view it) { return element.find(it); });
  std::array<double, Count> numbers{};
  std::vector<decltype(convert(numbers))> rows;
  if (std::ranges::count(columns, nullptr) > 0) return rows;
  for (std::size_t row = 0; row < element.count; ++row) {
    for (std::size_t at = 0; at < Count; ++at) numbers[at] = columns[at]->numbers[row];
    rows.push_back(convert(numbers));
  }
  return rows;
}

std::vector<Vector3> normalsIn(const PlyElement& element) {
  return rowsOf(element, {"nx normal_x", "ny normal_y", "nz normal_z"}, finiteOrZero);
}

// Whole numbers run to 255, or to 65535 if they are shorts and one passes 255. Floats run to 1, or
// to 255 if one reaches 2. A column of alphas that is all 0 is a scanner's padding.
std::vector<Rgba16> colorsIn(const PlyElement& element) {
  const std::array columns{element.find("red r diffuse_red"), element.find("green g diffuse_green"),
                           element.find("blue b diffuse_blue"),
                           element.find("alpha a diffuse_alpha")};
  if (std::ranges::count(std::span(columns).first(3), nullptr) > 0) return {};
  const auto hasAbove = [](const PlyProperty* column, double limit) {
    return column != nullptr &&
           std::ranges::any_of(column->numbers, [&](double it) { return it > limit; });
  };
  const bool runsPastOne =
      std::ranges::any_of(columns, [&](auto* it) { return hasAbove(it, 1.99); });
  const bool runsPastByte =
      std::ranges::any_of(columns, [&](auto* it) { return hasAbove(it, 255); });
  std::vector<Rgba16> colors(element.count, whiteVertex);
  for (std::size_t channel = 0; channel < (hasAbove(columns[3], 0) ? 4U : 3U); ++channel) {
    const PlyProperty& column = *columns[channel];
    const double full = column.type->size == 2 && runsPastByte    ? 65535
                        : column.type->largest > 1 || runsPastOne ? 255
                                                                  : 1;
    for (std::size_t row = 0; row < element.count; ++row)
      colors[row][channel] =
          colorOf({static_cast<float>(std::clamp(column.numbers[row] / full, 0.0, 1.0))})[0];
  }
  return colors;
}

class PlyReader {
 public:
  explicit PlyReader(const SourceFile& file) : start_(file.start()), ply_(readPlyFile(file)) {}

  Scene read() && {
    scene_.conventions.hasSrgbColors = true;
    readMaterials();
    readVertices(elementNamed("vertex"));
    readFaces(elementNamed("face"));
    readStrips(elementNamed("tristrips"));
    if (elementNamed("edge").count > 0) scene_.leftOut.emplace("lines");
    Geometry& geometry = scene_.geometries.emplace_back(Geometry{std::move(mesh_)});
    if (!geometry.mesh.uvs.empty()) geometry.uvSets.push_back(std::exchange(geometry.mesh.uvs, {}));
    for (auto& [material, indices] : triangles_) {
      geometry.mesh.indices.insert(geometry.mesh.indices.end(), indices.begin(), indices.end());
      geometry.endRange(material);
    }
    scene_.addInstance({}, start_);
    return std::move(scene_);
  }

 private:
  const PlyElement& elementNamed(std::string_view name) const {
    static const PlyElement none;
    const auto found = std::ranges::find(ply_.elements, name, &PlyElement::name);
    return found == ply_.elements.end() ? none : *found;
  }

  // A face's texnumber picks an image, and its material_index a row of the element "material".
  void readMaterials() {
    for (const auto& [path, where] : ply_.images) {
      ModelMaterial& material = scene_.materials.emplace_back();
      material.image(ImageRole::BaseColor).name.path = path;
      material.image(ImageRole::BaseColor).where = where;
      if (ply_.images.size() > 1) material.name = path;
    }
    for (const Rgba16& color :
         ply_.images.empty() ? colorsIn(elementNamed("material")) : std::vector<Rgba16>()) {
      ModelMaterial& material = scene_.materials.emplace_back();
      material.name = std::to_string(scene_.materials.size() - 1);
      for (std::size_t at = 0; at < 3; ++at)
        material.baseColor[at] = static_cast<float>(color[at]) / 0xFFFF;
    }
    scene_.materials.emplace_back();
  }

  void readVertices(const PlyElement& vertices) {
    mesh_.positions = rowsOf(vertices, {"x", "y", "z"},
                             [&](std::span<const double> it) { return positionOf(it, start_); });
    if (mesh_.positions.size() < vertices.count)
      fail(start_, "the vertices do not have x, y and z");
    mesh_.normals = normalsIn(vertices);
    mesh_.colors = colorsIn(vertices);
    mesh_.uvs = rowsOf(vertices, {"s u texture_s texture_u", "t v texture_t texture_v"}, uvOrZero);
    pointCount_ = vertices.count;
  }

  std::uint32_t vertexNumber(double number) const {
    if (!(number >= 0 && number < static_cast<double>(pointCount_)))
      fail(start_, fmt::format("a face has the vertex {}, and there are {}", number, pointCount_),
           "they are numbered from 0");
    return static_cast<std::uint32_t>(number);
  }

  // Gives a corner a vertex of its own, for what its face says of it.
  std::uint32_t copyOfVertex(std::uint32_t vertex) {
    requireWithinLimits(mesh_.positions.size() + 1, 0, start_);
    forEachAttribute(mesh_, [&](Semantic, auto& values) { values.push_back(values[vertex]); });
    return static_cast<std::uint32_t>(mesh_.positions.size() - 1);
  }

  // A vertex's own normal or colour wins over its face's.
  void readFaces(const PlyElement& faces) {
    const PlyProperty* corners = faces.find("vertex_indices vertex_index", true);
    if (corners == nullptr && faces.count > 0)
      fail(start_, "the faces have no list vertex_indices");
    const PlyProperty* uvs = faces.find("texcoord", true);
    const PlyProperty* materials = faces.find("texnumber material_index");
    const std::vector normals = mesh_.normals.empty() ? normalsIn(faces) : std::vector<Vector3>();
    const std::vector colors = mesh_.colors.empty() ? colorsIn(faces) : std::vector<Rgba16>();
    if (!normals.empty()) mesh_.normals.resize(pointCount_, {0, 1, 0});
    if (!colors.empty()) mesh_.colors.resize(pointCount_, whiteVertex);
    if (uvs != nullptr) mesh_.uvs.resize(pointCount_);
    std::vector<std::uint32_t> face;
    for (std::size_t row = 0; row < faces.count; ++row) {
      face.clear();
      for (const double number : corners->listAt(row)) {
        face.push_back(vertexNumber(number));
        if (uvs == nullptr && normals.empty() && colors.empty()) continue;
        face.back() = copyOfVertex(face.back());
        if (!normals.empty()) mesh_.normals.back() = normals[row];
        if (!colors.empty()) mesh_.colors.back() = colors[row];
        if (uvs != nullptr && uvs->listAt(row).size() >= 2 * face.size())
          mesh_.uvs.back() = uvOrZero(uvs->listAt(row).subspan(2 * face.size() - 2));
      }
      noteIfNoArea(face.size(), scene_);
      appendFace(face, mesh_, start_);
      keepTriangles(materials == nullptr ? 0 : materials->numbers[row]);
    }
  }

  // The index -1 starts a new strip. Writers also join strips by triangles with no area.
  void readStrips(const PlyElement& strips) {
    const PlyProperty* corners = strips.find("vertex_indices vertex_index", true);
    for (std::size_t row = 0; corners != nullptr && row < strips.count; ++row) {
      std::vector<std::uint32_t> strip;
      std::vector<std::uint32_t> all;
      for (const double number : corners->listAt(row)) {
        if (number == -1 || number == corners->type->largest) {
          appendStrip(std::exchange(strip, {}), all);
        } else {
          strip.push_back(vertexNumber(number));
        }
      }
      appendStrip(strip, all);
      for (auto at = all.begin(); at != all.end(); at += 3) {
        if (at[0] != at[1] && at[1] != at[2] && at[2] != at[0])
          mesh_.indices.insert(mesh_.indices.end(), at, at + 3);
      }
      keepTriangles(0);
    }
  }

  // Moves the triangles that were just added to the list of their material.
  void keepTriangles(double material) {
    const auto last = static_cast<double>(scene_.materials.size() - 1);
    auto& list =
        triangles_[static_cast<std::size_t>(material >= 0 && material < last ? material : last)];
    list.insert(list.end(), mesh_.indices.begin(), mesh_.indices.end());
    mesh_.indices.clear();
  }

  Location start_;
  PlyFile ply_;
  Mesh mesh_;
  std::size_t pointCount_ = 0;
  std::map<std::size_t, std::vector<std::uint32_t>> triangles_;  // By their materials.
  Scene scene_;
};

}  // namespace

Scene readPly(SourceFile&& file, Context& /*context*/) { return PlyReader(file).read(); }

}  // namespace kiln::pipeline
