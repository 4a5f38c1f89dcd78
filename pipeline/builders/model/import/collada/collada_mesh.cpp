#include "pipeline/builders/model/import/collada/collada_mesh.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/conversions.hpp"
#include "pipeline/builders/model/import/polygon.hpp"
#include "pipeline/builders/model/model_warnings.hpp"

namespace kiln::pipeline {
namespace {

using Vertices = std::vector<std::uint32_t>;

// Each corner in a <p> is a run of indices, and each <input> says which of them picks its row.
class ColladaPrimitiveReader {
 public:
  ColladaPrimitiveReader(ColladaFile& file, XmlElement source, Scene& scene)
      : file_(file), source_(source), where_(file.locate(source)), scene_(scene) {}

  ColladaPrimitive read() && {
    findInputs();
    for (const XmlElement child : source_.children()) {
      if (isNamed(child, "p")) readList(child);
      if (isNamed(child, "ph")) readFaceWithHoles(child);
    }
    readAttributes();
    for (const Face& face : faces_) addTriangles(face);
    result_.materialSymbol = attributeOf(source_, "material");
    return std::move(result_);
  }

 private:
  struct Input {
    XmlElement element;
    std::size_t offset;
  };
  struct Face {
    std::uint32_t first;
    std::uint32_t count;
    std::vector<Vertices> holes;
  };

  // The input VERTEX stands for all those of the mesh's <vertices>.
  void findInputs() {
    for (const XmlElement input : source_.children("input")) {
      const std::size_t offset = input.attribute("offset").as_uint();
      stride_ = std::max(stride_, offset + 1);
      if (attributeOf(input, "semantic") != "VERTEX") {
        inputs_.emplace(attributeOf(input, "semantic"), Input{input, offset});
        continue;
      }
      for (const XmlElement inner : source_.parent().child("vertices").children("input"))
        inputs_.emplace(attributeOf(inner, "semantic"), Input{inner, offset});
    }
  }

  Face addCorners(XmlElement list) {
    const Vertices indices = file_.indicesIn(list);
    if (indices.size() % stride_ != 0)
      file_.reject(list, fmt::format("has {} indices, which is not a multiple of {}",
                                     indices.size(), stride_));
    const auto first = static_cast<std::uint32_t>(indices_.size() / stride_);
    indices_.insert(indices_.end(), indices.begin(), indices.end());
    requireWithinLimits(scene_.vertexCount + indices_.size() / stride_, 0, where_);
    return {first, static_cast<std::uint32_t>(indices.size() / stride_)};
  }

  static Vertices verticesOf(const Face& face) {
    Vertices vertices(face.count);
    std::iota(vertices.begin(), vertices.end(), face.first);
    return vertices;
  }

  void readList(XmlElement list) {
    Face all = addCorners(list);
    if (!isNamed(source_, "polylist")) {
      if (isNamed(source_, "triangles") && all.count % 3 != 0)
        file_.reject(list, "does not have whole triangles");
      return faces_.push_back(all);
    }
    for (const std::uint32_t count : file_.indicesIn(source_.child("vcount"))) {
      if (count > all.count) file_.reject(list, "has fewer corners than <vcount> says");
      faces_.push_back({all.first, count});
      all.first += count;
      all.count -= count;
    }
  }

  void readFaceWithHoles(XmlElement parent) {
    Face face = addCorners(parent.child("p"));
    for (const XmlElement hole : parent.children("h"))
      face.holes.push_back(verticesOf(addCorners(hole)));
    faces_.push_back(std::move(face));
  }

  // Returns convert(row) for each corner, or nothing if the source is empty. The index -1 means
  // none.
  template <typename Convert>
  auto valuesOf(const Input& input, std::size_t width, Convert convert) {
    const ColladaRows& rows = file_.rowsOf(input.element, width);
    std::vector<decltype(convert(rows.numbers))> values;
    for (std::size_t at = input.offset; at < indices_.size() && rows.count() > 0; at += stride_) {
      if (indices_[at] >= rows.count() && indices_[at] != UINT32_MAX)
        rejectIndex(input, indices_[at], rows);
      auto& value = values.emplace_back();
      if constexpr (std::is_same_v<decltype(value), Rgba16&>) value = whiteVertex;
      if (indices_[at] != UINT32_MAX) value = convert(rows[indices_[at]]);
    }
    return values;
  }

  [[noreturn]] void rejectIndex(const Input& input, std::uint32_t index,
                                const ColladaRows& rows) const {
    file_.reject(source_, fmt::format("has the index {} for {}, whose source has {} rows", index,
                                      attributeOf(input.element, "semantic"), rows.count()));
  }

  template <typename Convert>
  auto firstValuesOf(std::string_view semantic, std::size_t width, Convert convert) {
    return inputs_.contains(semantic)
               ? valuesOf(inputs_.lower_bound(semantic)->second, width, convert)
               : decltype(valuesOf({}, width, convert))();
  }

  void readAttributes() {
    if (indices_.empty()) return;
    if (!inputs_.contains("POSITION")) file_.reject(source_, "has no positions");
    const Input& points = inputs_.lower_bound("POSITION")->second;
    const ColladaRows& rows = file_.rowsOf(points.element, 3);
    for (std::size_t at = points.offset; at < indices_.size(); at += stride_) {
      if (indices_[at] >= rows.count()) rejectIndex(points, indices_[at], rows);
      result_.pointOfVertex.push_back(indices_[at]);
      mesh_.positions.push_back(positionOf(rows[indices_[at]], where_));
    }
    mesh_.normals = firstValuesOf("NORMAL", 3, finiteOrZero);
    mesh_.colors = firstValuesOf("COLOR", 3, colorOfNumbers);
    if (inputs_.count("COLOR") > 1) scene_.leftOut.emplace("sets of colours after the first");
    for (auto [it, end] = inputs_.equal_range("TEXCOORD"); it != end; ++it) {
      std::vector uvs = valuesOf(it->second, 2, uvOrZero);
      if (uvs.empty()) continue;
      result_.geometry.uvSets.push_back(std::move(uvs));
      result_.uvSetNumbers.push_back(it->second.element.attribute("set").as_uint());
    }
    setTangents(mesh_, firstValuesOf("TEXTANGENT", 3, finiteOrZero),
                firstValuesOf("TEXBINORMAL", 3, finiteOrZero));
  }

  void addTriangles(const Face& face) {
    const Vertices vertices = verticesOf(face);
    if (isNamed(source_, "triangles")) {
      mesh_.indices.insert(mesh_.indices.end(), vertices.begin(), vertices.end() - face.count % 3);
    } else if (isNamed(source_, "tristrips")) {
      appendStrip(vertices, mesh_.indices);
    } else if (isNamed(source_, "trifans")) {
      appendFan(vertices, mesh_.indices);
    } else {
      noteIfNoArea(face.count, scene_);
      appendFace(face.holes.empty()
                     ? vertices
                     : outlineWithHoles(vertices, face.holes, mesh_.positions, where_),
                 mesh_, where_);
    }
  }

  ColladaFile& file_;
  XmlElement source_;
  Location where_;
  Scene& scene_;
  std::multimap<std::string_view, Input> inputs_;  // By their semantics.
  std::size_t stride_ = 1;
  Vertices indices_;  // Those of all the corners, of which each becomes a vertex.
  std::vector<Face> faces_;
  ColladaPrimitive result_;
  Mesh& mesh_ = result_.geometry.mesh;
};

}  // namespace

std::vector<ColladaPrimitive> readColladaGeometry(ColladaFile& file, XmlElement geometry,
                                                  Scene& scene) {
  if (geometry.child("spline")) scene.leftOut.emplace("curves");
  if (const XmlElement solid = geometry.child("brep"))
    scene.faults.push_back(leftOutWarning.lossAt(file.locate(solid), "curved surfaces are left out",
                                                 "export them as polygons"));
  std::vector<ColladaPrimitive> primitives;
  for (const XmlElement child : geometry.child("mesh").children()) {
    if (isOneOf(child.name(), "lines linestrips")) scene.leftOut.emplace("lines");
    if (isOneOf(child.name(), "polygons polylist triangles trifans tristrips"))
      primitives.push_back(ColladaPrimitiveReader(file, child, scene).read());
  }
  return primitives;
}

XmlElement requiredInput(const ColladaFile& file, XmlElement parent, const char* semantic) {
  const XmlElement input = parent.find_child_by_attribute("input", "semantic", semantic);
  if (!input) file.reject(parent, fmt::format("has no input {}", semantic));
  return input;
}

const ColladaRows& positionsOf(ColladaFile& file, XmlElement geometry) {
  const XmlElement vertices = geometry.child("mesh").child("vertices");
  return file.rowsOf(requiredInput(file, vertices ? vertices : geometry, "POSITION"), 3);
}

}  // namespace kiln::pipeline
