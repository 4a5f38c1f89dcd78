// A normal map is right only with the tangents that it was baked for, and bakers use MikkTSpace's.
// In that method, the corners at one vertex share a tangent if their triangles are joined by edges
// and map the image the same way round. The tangent is the mean of the triangles' own, weighted by
// the corners' angles.
#include <algorithm>

#include "pipeline/builders/model/normals/corner_values.hpp"
#include "pipeline/builders/model/normals/normals_and_tangents.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::uint32_t noCorner = ~0U;

struct UvTriangle {
  glm::vec3 right{0};  // The way that u grows. It is zero if the uvs have no area.
  std::int8_t sign =
      0;  // It is -1 where the image is mirrored. With no area, a neighbour decides it.
  bool isCollapsed = false;  // Two of its corners are in one place, so it takes no part.
};

UvTriangle uvTriangleAt(const Mesh& mesh, std::span<const Vector2> uvs, std::size_t corner) {
  const auto [first, second] = edgesAt(mesh, corner);
  if (first == Point(0) || second == Point(0) || first == second) return {.isCollapsed = true};
  if (uvs.empty()) return {};
  const auto stepTo = [&](std::size_t other) {
    const Vector2& from = uvs[mesh.indices[corner]];
    const Vector2& to = uvs[mesh.indices[other]];
    return glm::dvec2(double{to[0]} - from[0], double{from[1]} - to[1]);  // With v running up.
  };
  const glm::dvec2 a = stepTo(corner + 1);
  const glm::dvec2 b = stepTo(corner + 2);
  const double area = a.x * b.y - a.y * b.x;
  const Point right = directionOf(area * (b.y * first - a.y * second));
  if (right == Point(0) || a.x * second == b.x * first) return {};
  return {right, static_cast<std::int8_t>(area < 0 ? -1 : 1)};
}

Point anyAcross(Point normal) {
  const Point across =
      directionOf(glm::cross(std::abs(normal.y) < 0.9 ? Point(0, 1, 0) : Point(0, 0, -1), normal));
  return across == Point(0) ? Point(1, 0, 0) : across;
}

class TangentMaker {
 public:
  explicit TangentMaker(const Mesh& mesh)
      : mesh_(mesh), welded_(mesh.positions.size()), tangents_(mesh.indices.size()) {
    bool readsUv1 = false;
    for (std::size_t at = 0; at < mesh.ranges.size(); ++at) {
      const bool isUv1 =
          mesh.submeshes[at % mesh.submeshes.size()].mapsNormalsByUv1 && !mesh.uvs1.empty();
      readsUv1 |= isUv1;
      const IndexRange range = mesh.ranges[at];
      for (std::size_t corner = range.first; corner < range.first + range.count; corner += 3)
        triangles_.push_back(uvTriangleAt(mesh, isUv1 ? mesh.uvs1 : mesh.uvs, corner));
    }
    weld(readsUv1);
    pairEdges();
  }

  // A corner that no fan reaches takes a tangent that its vertex has elsewhere, or else any.
  std::vector<Vector4> tangentsOfCorners() && {
    std::vector<std::uint32_t> sampleOfVertex(welded_.size(), noCorner);
    for (std::uint32_t corner = 0; corner < tangents_.size(); ++corner) {
      if (tangents_[corner][3] == 0 && triangles_[corner / 3].right != glm::vec3(0))
        fillFanAt(corner);
    }
    for (auto corner = static_cast<std::uint32_t>(tangents_.size()); corner-- > 0;) {
      if (tangents_[corner][3] != 0) sampleOfVertex[vertexAt(corner)] = corner;
    }
    for (std::uint32_t corner = 0; corner < tangents_.size(); ++corner) {
      if (tangents_[corner][3] != 0) continue;
      const std::uint32_t sample = sampleOfVertex[vertexAt(corner)];
      tangents_[corner] = sample != noCorner ? tangents_[sample] : tangentFrom(Point(0), 1, corner);
    }
    return std::move(tangents_);
  }

 private:
  std::uint32_t vertexAt(std::size_t corner) const { return welded_[mesh_.indices[corner]]; }
  Point normalAt(std::size_t corner) const {
    return directionOf(pointOf(mesh_.normals[mesh_.indices[corner]]));
  }

  // Adding zero makes -0 equal to 0 in its bits too.
  void weld(bool readsUv1) {
    std::vector<std::array<float, 10>> keys(mesh_.positions.size());
    for (std::size_t vertex = 0; vertex < keys.size(); ++vertex) {
      auto next = keys[vertex].begin();
      const auto append = [&](const auto& numbers) {
        next = std::ranges::transform(numbers, next, [](float it) { return it + 0.0F; }).out;
      };
      append(mesh_.positions[vertex]);
      append(mesh_.normals[vertex]);
      if (!mesh_.uvs.empty()) append(mesh_.uvs[vertex]);
      if (readsUv1) append(mesh_.uvs1[vertex]);
    }
    meshopt_generateVertexRemap(welded_.data(), mesh_.indices.data(), mesh_.indices.size(),
                                keys.data(), keys.size(), sizeof(keys[0]));
  }

  // An edge is known by the corner that it leaves. Its twin runs between the same vertices the
  // other way.
  void pairEdges() {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> edges;
    for (std::uint32_t corner = 0; corner < tangents_.size(); ++corner) {
      const std::uint64_t from = vertexAt(corner);
      const std::uint64_t to = vertexAt(cornerAfter(corner, 1));
      if (!triangles_[corner / 3].isCollapsed)
        edges.emplace_back(std::min(from, to) << 33 | std::max(from, to) << 1 | (from > to ? 1 : 0),
                           corner);
    }
    std::ranges::sort(edges);
    twins_.assign(tangents_.size(), noCorner);
    for (auto start = edges.begin(); start != edges.end();) {
      const std::uint64_t forwards = start->first & ~std::uint64_t{1};
      const auto middle =
          std::find_if(start, edges.end(), [&](const auto& it) { return it.first != forwards; });
      const auto end = std::find_if(middle, edges.end(),
                                    [&](const auto& it) { return it.first != forwards + 1; });
      for (auto back = middle; start != middle && back != end; ++start, ++back) {
        twins_[start->second] = back->second;
        twins_[back->second] = start->second;
      }
      start = end;
    }
  }

  Vector4 tangentFrom(Point sum, float sign, std::size_t corner) const {
    const auto [x, y, z] =
        vectorOf(directionOf(sum) == Point(0) ? anyAcross(normalAt(corner)) : directionOf(sum));
    return {x, y, z, sign};
  }

  // Gives one tangent to all the corners that are joined to this one round its vertex.
  void fillFanAt(std::uint32_t first) {
    const std::int8_t sign = triangles_[first / 3].sign;
    const Point normal = normalAt(first);
    const auto flattened = [&](Point point) { return point - glm::dot(point, normal) * normal; };
    fan_.clear();
    const auto reach = [&](std::size_t corner) {
      std::int8_t& own = triangles_[corner / 3].sign;
      if (tangents_[corner][3] != 0 || own == -sign) return;
      own = sign;
      tangents_[corner][3] = sign;
      fan_.push_back(corner);
    };
    const auto ownTangent = [&](std::size_t corner) {
      return directionOf(flattened(triangles_[corner / 3].right));
    };
    Point sum(0);
    double wholeAngle = 0;
    reach(first);
    // NOLINTNEXTLINE(modernize-loop-convert): the fan grows as it is walked.
    for (std::size_t at = 0; at < fan_.size(); ++at) {
      const std::size_t corner = fan_[at];
      const auto [out, in] = edgesAt(mesh_, corner);
      const double angle = angleBetween(flattened(out), flattened(in));
      sum += angle * ownTangent(corner);
      wholeAngle += angle;
      if (const std::uint32_t twin = twins_[corner]; twin != noCorner) reach(cornerAfter(twin, 1));
      if (const std::uint32_t twin = twins_[cornerAfter(corner, 2)]; twin != noCorner) reach(twin);
    }
    // Round a sphere's pole the tangents cancel out, and each corner keeps its own.
    const bool cancels = glm::length(sum) < 1e-3 * wholeAngle;
    for (const std::size_t corner : fan_)
      tangents_[corner] = tangentFrom(cancels ? ownTangent(corner) : sum, sign, first);
  }

  const Mesh& mesh_;
  std::vector<unsigned>
      welded_;  // Vertices with the same position, normal and uv have one number here.
  std::vector<UvTriangle> triangles_;
  std::vector<std::uint32_t> twins_;
  std::vector<Vector4> tangents_;  // One for each corner. Its w is 0 until it has a value.
  std::vector<std::size_t> fan_;
};

}  // namespace

void completeTangents(Mesh& mesh) {
  mesh.tangents.resize(mesh.positions.size());
  if (std::ranges::any_of(mesh.tangents, isZero<Vector4>))
    assignToCorners(mesh, mesh.tangents, TangentMaker(mesh).tangentsOfCorners());
}

}  // namespace kiln::pipeline
