#include "pipeline/builders/model/import/fbx/fbx_mesh.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "pipeline/builders/model/groups.hpp"
#include "pipeline/builders/model/import/conversions.hpp"
#include "pipeline/builders/model/import/polygon.hpp"

namespace kiln::pipeline {
namespace {

// Returns SIZE_MAX for a number that is no index.
std::size_t indexFrom(double number) {
  return number >= 0 && number < 0x1p32 ? static_cast<std::size_t>(number) : SIZE_MAX;
}

// A channel blends in straight lines between the mesh itself, at 0, and its shapes, which are
// reached in full at the weights in `stops`. The two outermost lines go on for ever.
MorphStops stopsAround(float full, const std::set<float>& stops) {
  const auto own = stops.find(full);
  const float less = *(own == stops.begin() ? std::next(own) : std::prev(own));
  const float more = *(std::next(own) == stops.end() ? std::prev(own) : std::next(own));
  MorphStops around{full, less, more};
  if (less < full && less != *stops.begin()) around.least = less;
  if (more > full && more != *stops.rbegin()) around.most = more;
  return around;
}

// Each bit of a face's smoothing value is a group. At one control point, the corners that are
// linked by shared bits get one number.
void joinSmoothingBits(std::vector<std::uint32_t>& bits, const Groups& verticesOf) {
  for (std::size_t point = 0; point < verticesOf.count() && !bits.empty(); ++point) {
    std::vector<std::uint32_t> linked;
    for (const std::uint32_t vertex : verticesOf[point]) {
      std::uint32_t all = bits[vertex];
      std::erase_if(linked, [&](std::uint32_t other) {
        return (other & bits[vertex]) != 0 && (all |= other) != 0;
      });
      if (all != 0) linked.push_back(all);
    }
    for (const std::uint32_t vertex : verticesOf[point]) {
      for (const std::uint32_t all : linked)
        bits[vertex] = (all & bits[vertex]) != 0 ? all : bits[vertex];
    }
  }
}

// Each corner of each face becomes a vertex, and welding joins those again later.
class FbxMeshReader {
 public:
  FbxMeshReader(const FbxDocument& document, const FbxObject& source, Scene& scene)
      : document_(document), source_(source), record_(*source.record), scene_(scene) {}

  FbxMesh read() && {
    readCorners();
    readAttributes();
    readFaces();
    const Groups verticesOf(pointOfVertex_, pointCount_);
    joinSmoothingBits(mesh_.smoothingGroups, verticesOf);
    for (const FbxObject* skin : source_.sourcesOf("Deformer", "Skin")) {
      for (const FbxObject* cluster : skin->sourcesOf("Deformer", "Cluster"))
        readCluster(*cluster, verticesOf);
      if (!result_.clusters.empty()) break;
    }
    for (const FbxObject* shapes : source_.sourcesOf("Deformer", "BlendShape")) {
      for (const FbxObject* channel : shapes->sourcesOf("Deformer", "BlendShapeChannel"))
        readChannel(*channel, verticesOf);
    }
    return std::move(result_);
  }

 private:
  [[noreturn]] void reject(std::string_view complaint) const {
    fail(document_.start(), fmt::format("the mesh '{}' {}", source_.name, complaint),
         "export the model again");
  }

  // The last corner of each face is written as -1 less its point.
  void readCorners() {
    requireWithinLimits(scene_.vertexCount + record_["PolygonVertexIndex"].value().arrayCount, 0,
                        document_.start());
    const std::vector points = document_.numbersOf(record_["Vertices"]);
    const std::vector corners = document_.numbersOf(record_["PolygonVertexIndex"]);
    pointCount_ = points.size() / 3;
    requireWithinLimits(scene_.vertexCount + corners.size(), 0, document_.start());
    for (const double corner : corners) {
      const std::size_t point = indexFrom(corner < 0 ? -1 - corner : corner);
      if (point >= pointCount_)
        reject(fmt::format("has the corner {}, and {} control points", corner, pointCount_));
      mesh_.positions.push_back(
          positionOf(std::span(points).subspan(3 * point), document_.start()));
      pointOfVertex_.push_back(static_cast<std::uint32_t>(point));
      faceOfVertex_.push_back(static_cast<std::uint32_t>(faceEnds_.size()));
      if (corner < 0 || pointOfVertex_.size() == corners.size())
        faceEnds_.push_back(static_cast<std::uint32_t>(pointOfVertex_.size()));
    }
  }

  // A layer has a value for each corner, control point or face, or one for all. It may list its
  // values once and then index them. Returns convert(numbers) for each vertex, or nothing if the
  // layer has no values.
  template <typename Convert>
  auto readLayer(const FbxRecord& layer, const char* valuesName, const char* indicesName,
                 std::size_t width, Convert convert) const {
    const std::vector values = document_.numbersOf(layer[valuesName]);
    const bool isIndexed = layer["ReferenceInformationType"].value().text.starts_with("Index");
    const std::vector indices = document_.numbersOf(layer[isIndexed ? indicesName : ""]);
    const std::string_view mapping = layer["MappingInformationType"].value().text;
    const bool isByPoint = mapping.starts_with("ByVert") || mapping == "ByControlPoint";
    const bool isByFace = mapping == "ByPolygon";
    const bool isByCorner = mapping == "ByPolygonVertex";
    std::vector<decltype(convert(values))> items;
    if (values.empty() || !(isByPoint || isByFace || isByCorner || mapping == "AllSame"))
      return items;
    items.resize(pointOfVertex_.size());
    if constexpr (std::is_same_v<decltype(items), std::vector<Rgba16>>)
      std::ranges::fill(items, whiteVertex);
    for (std::size_t vertex = 0; vertex < items.size(); ++vertex) {
      std::size_t place = isByCorner  ? vertex
                          : isByPoint ? pointOfVertex_[vertex]
                          : isByFace  ? faceOfVertex_[vertex]
                                      : 0;
      if (place < indices.size() && indices[place] < 0) continue;  // The corner has no value.
      if (!indices.empty()) place = place < indices.size() ? indexFrom(indices[place]) : SIZE_MAX;
      if (place >= values.size() / width)
        reject(fmt::format("has too few {} for its corners", valuesName));
      items[vertex] = convert(std::span(values).subspan(width * place, width));
    }
    return items;
  }

  void readAttributes() {
    mesh_.normals =
        readLayer(record_["LayerElementNormal"], "Normals", "NormalsIndex", 3, finiteOrZero);
    mesh_.colors =
        readLayer(record_["LayerElementColor"], "Colors", "ColorIndex", 4, colorOfNumbers);
    mesh_.smoothingGroups = readLayer(
        record_["LayerElementSmoothing"], "Smoothing", "", 1, [](std::span<const double> it) {
          return static_cast<std::uint32_t>(indexFrom(it[0] < 0 ? it[0] + 0x1p32 : it[0]));
        });
    for (const FbxRecord& layer : record_.children) {
      if (layer.name != "LayerElementUV") continue;
      std::vector uvs = readLayer(layer, "UV", "UVIndex", 2, uvOrZero);
      if (uvs.empty()) continue;
      result_.geometry.uvSets.push_back(std::move(uvs));
      result_.uvSetNames.push_back(layer["Name"].value().text);
    }
    if (std::ranges::count(record_.children, "LayerElementColor", &FbxRecord::name) > 1)
      scene_.leftOut.emplace("sets of colours after the first");
    const auto tangents =
        readLayer(record_["LayerElementTangent"], "Tangents", "TangentsIndex", 3, finiteOrZero);
    const auto bitangents =
        readLayer(record_["LayerElementBinormal"], "Binormals", "BinormalsIndex", 3, finiteOrZero);
    setTangents(mesh_, tangents, bitangents);
  }

  // Exporters write fewer materials than faces where the last one serves for the rest.
  void readFaces() {
    const FbxRecord& layer = record_["LayerElementMaterial"];
    std::vector slots = document_.numbersOf(layer["Materials"]);
    if (slots.empty() || layer["MappingInformationType"].value().text != "ByPolygon")
      slots.resize(1);
    std::map<std::size_t, std::vector<std::size_t>> facesOfSlots;
    for (std::size_t face = 0; face < faceEnds_.size(); ++face)
      facesOfSlots[indexFrom(slots[std::min(face, slots.size() - 1)])].push_back(face);
    std::vector<std::uint32_t> corners;
    for (const auto& [slot, faces] : facesOfSlots) {
      for (const std::size_t face : faces) {
        const std::uint32_t first = face == 0 ? 0 : faceEnds_[face - 1];
        corners.resize(faceEnds_[face] - first);
        std::iota(corners.begin(), corners.end(), first);
        noteIfNoArea(corners.size(), scene_);
        appendFace(corners, mesh_, document_.start());
      }
      result_.geometry.endRange(slot);
    }
  }

  void readCluster(const FbxObject& cluster, const Groups& verticesOf) {
    const std::vector joints = cluster.sourcesOf("Model");
    const std::vector matrix = document_.numbersOf((*cluster.record)["Transform"]);
    if (joints.empty()) return;
    if (matrix.size() != 16)
      reject(fmt::format("has no matrix for its joint '{}'", joints[0]->name));
    if (result_.clusters.size() == maxJoints)
      reject(fmt::format("has more joints than the limit of {}", maxJoints));
    const auto joint = static_cast<std::uint16_t>(result_.clusters.size());
    result_.clusters.push_back({joints[0], glm::make_mat4(matrix.data())});
    const std::vector points = document_.numbersOf((*cluster.record)["Indexes"]);
    const std::vector weights = document_.numbersOf((*cluster.record)["Weights"]);
    for (std::size_t at = 0; at < std::min(points.size(), weights.size()); ++at) {
      for (const std::uint32_t vertex : verticesOf[indexFrom(points[at])])
        addInfluence(mesh_, vertex, joint, static_cast<float>(std::clamp(weights[at], 0.0, 1e6)),
                     scene_);
    }
  }

  Morph readShape(const FbxObject& shape, MorphStops stops, const Groups& verticesOf) const {
    const std::vector points = document_.numbersOf((*shape.record)["Indexes"]);
    const std::vector offsets = document_.numbersOf((*shape.record)["Vertices"]);
    std::vector normals = document_.numbersOf((*shape.record)["Normals"]);
    if (offsets.size() < 3 * points.size())
      reject(fmt::format("has too few offsets in its shape '{}'", shape.name));
    normals.resize(offsets.size());
    Morph morph{result_.morphWeights.size(), stops};
    for (std::size_t at = 0; at < points.size(); ++at) {
      for (const std::uint32_t vertex : verticesOf[indexFrom(points[at])])
        morph.changes.push_back({vertex,
                                 positionOf(std::span(offsets).subspan(3 * at), document_.start()),
                                 finiteOrZero(std::span(normals).subspan(3 * at))});
      scene_.countMorphChanges(verticesOf[indexFrom(points[at])].size(), document_.start());
    }
    return morph;
  }

  void readChannel(const FbxObject& channel, const Groups& verticesOf) {
    const std::vector shapes = channel.sourcesOf("Geometry", "Shape");
    if (shapes.empty()) return;
    const std::vector<float> fullAt = fullWeightsOf(channel, shapes.size());
    std::set<float> stops(fullAt.begin(), fullAt.end());
    stops.insert(0);
    for (std::size_t at = 0; at < shapes.size(); ++at) {
      if (fullAt[at] != 0)
        result_.geometry.morphs.push_back(
            readShape(*shapes[at], stopsAround(fullAt[at], stops), verticesOf));
    }
    const double recorded = (*channel.record)["DeformPercent"].value().number;
    const double percent = FbxProperties{channel.properties.own}.number("DeformPercent", recorded);
    result_.morphWeights.push_back(
        {channel.name, finiteOrZero(std::array{percent / 100, 0.0, 0.0})[0]});
    result_.channels.push_back(&channel);
  }

  // Blender writes a weight for each control point as FullWeights.
  std::vector<float> fullWeightsOf(const FbxObject& channel, std::size_t shapeCount) const {
    const std::vector percents = document_.numbersOf((*channel.record)["FullWeights"]);
    const bool areStated = percents.size() == shapeCount && !document_.isFromBlender();
    std::vector<float> weights;
    for (std::size_t at = 0; at < shapeCount; ++at) {
      const double weight = areStated
                                ? percents[at] / 100
                                : static_cast<double>(at + 1) / static_cast<double>(shapeCount);
      weights.push_back(std::abs(weight) < 1e6 ? static_cast<float>(weight) : 0);
    }
    return weights;
  }

  const FbxDocument& document_;
  const FbxObject& source_;
  const FbxRecord& record_;
  Scene& scene_;
  FbxMesh result_;
  Mesh& mesh_ = result_.geometry.mesh;
  std::size_t pointCount_ = 0;
  std::vector<std::uint32_t> pointOfVertex_;
  std::vector<std::uint32_t> faceOfVertex_;
  std::vector<std::uint32_t> faceEnds_;  // For each face, the vertex after its last.
};

}  // namespace

FbxMesh readFbxMesh(const FbxDocument& document, const FbxObject& source, Scene& scene) {
  return FbxMeshReader(document, source, scene).read();
}

}  // namespace kiln::pipeline
