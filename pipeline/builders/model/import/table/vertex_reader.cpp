#include "pipeline/builders/model/import/table/vertex_reader.hpp"

#include <cmath>

#include <fmt/format.h>

#include "pipeline/base/system/memory.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/table/color_range.hpp"
#include "pipeline/builders/model/import/table/table_settings.hpp"
#include "pipeline/builders/model/mesh_limits.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::size_t maxKeysNamed = 8;

float handedness(const WrittenVertex& vertex) {
  if (vertex.has(Part::Tangent, 3)) return vertex[Part::Tangent][3];
  if (!vertex.has(Part::Bitangent) || !vertex.has(Part::Normal)) return 1;
  const Vector4& n = vertex[Part::Normal];
  const Vector4& t = vertex[Part::Tangent];
  const Vector4& b = vertex[Part::Bitangent];
  const float along = (n[1] * t[2] - n[2] * t[1]) * b[0] + (n[2] * t[0] - n[0] * t[2]) * b[1] +
                      (n[0] * t[1] - n[1] * t[0]) * b[2];
  return along < 0 ? -1 : 1;
}

class VertexReader {
 public:
  VertexReader(const VertexLists& lists, const Settings& settings, Context& context)
      : list_(lists.vertices),
        jointCount_(lists.jointCount),
        has16BitColors_(lists.has16BitColors),
        settings_(settings),
        context_(context),
        parser_(settings),
        flat_(isFlatList(list_)),
        count_(countVertices()) {
    for (std::size_t part = 0; part < partCount; ++part) {
      if (lists.parallel[part]) addParallel(static_cast<Part>(part), lists.parallel[part]);
    }
  }

  Mesh read() && {
    requireWithinLimits(count_, 0, list_.document().file().start());
    WrittenVertex vertex;
    auto next = list_.items().begin();
    for (std::size_t index = 0; index < count_; ++index) {
      const Value source = *next;
      vertex.given = 0;
      if (flat_) {
        parser_.readFlat(next, vertex);
      } else {
        parser_.readVertex(source, vertex);
        ++next;
      }
      for (Parallel& list : parallel_) {
        parser_.readParallelItem(*list.next, list.part, vertex);
        ++list.next;
      }
      if (index == 0) startWith(vertex, source);
      append(index, vertex, source);
    }
    mesh_.colors = colors_.resolve(count_, has16BitColors_, settings_, context_);
    reportWhatIsMissing();
    reportUnknownKeys();
    return std::move(mesh_);
  }

 private:
  struct Parallel {
    Part part;
    Value::Entries::Iterator next;
  };

  std::size_t countVertices() const {
    const std::uint32_t items = list_.itemCount();
    if (list_.isEmptyTable()) list_.reject("is empty", "a mesh needs a triangle");
    if (!flat_) return items;
    if (items % parser_.flatWidth() != 0) {
      list_.reject(fmt::format("has {} numbers, which is not a multiple of {} for each vertex",
                               items, parser_.flatWidth()),
                   fmt::format("set layout. {}", layoutSetting.help));
    }
    return items / parser_.flatWidth();
  }

  void addParallel(Part part, Value list) {
    if (list.isEmptyTable()) return;
    parallel_.push_back({part, list.items().begin()});
    if (list.itemCount() != count_) {
      list.reject(
          fmt::format("has {}, but there are {}", counted(list.itemCount(), "item", "items"),
                      counted(count_, "vertex", "vertices")),
          "give it one item for each vertex");
    }
  }

  // The first vertex decides which attributes all must have. Only colours have a natural default.
  void startWith(const WrittenVertex& vertex, Value source) {
    first_ = vertex;
    firstSource_ = source;
    reserveLarge(mesh_.positions, count_);
    if (vertex.has(Part::Normal)) reserveLarge(mesh_.normals, count_);
    if (vertex.has(Part::Uv)) reserveLarge(mesh_.uvs, count_);
    if (vertex.has(Part::Tangent)) reserveLarge(mesh_.tangents, count_);
  }

  void append(std::size_t index, const WrittenVertex& vertex, Value source) {
    const auto xyz = [&](Part part) -> Vector3 {
      return {vertex[part][0], vertex[part][1], vertex[part][2]};
    };
    if (vertex.given != first_.given) requireSameParts(vertex, source);
    mesh_.positions.push_back(xyz(Part::Position));
    if (vertex.has(Part::Normal)) mesh_.normals.push_back(xyz(Part::Normal));
    if (vertex.has(Part::Uv)) mesh_.uvs.push_back({vertex[Part::Uv][0], vertex[Part::Uv][1]});
    if (vertex.has(Part::Uv1)) mesh_.uvs1.push_back({vertex[Part::Uv1][0], vertex[Part::Uv1][1]});
    if (vertex.has(Part::Tangent)) {
      const Vector3 tangent = xyz(Part::Tangent);
      mesh_.tangents.push_back({tangent[0], tangent[1], tangent[2], handedness(vertex)});
    }
    if (jointCount_ > 0 && (vertex.has(Part::Joints) || vertex.has(Part::Weights)))
      appendInfluences(vertex, source);
    if (vertex.has(Part::Color)) {
      colors_.add(index, vertex);
    } else if (colorlessCount_++ == 0) {
      firstColorless_ = source;
    }
  }

  void appendInfluences(const WrittenVertex& vertex, Value source) {
    JointNumbers& joints = mesh_.joints.emplace_back();
    Vector4& weights = mesh_.weights.emplace_back();
    for (std::uint32_t at = 0; at < 4; ++at) {
      if (vertex.has(Part::Joints, at) != vertex.has(Part::Weights, at))
        source.reject("does not have one weight for each of its joints");
      if (!vertex.has(Part::Joints, at)) break;
      const float joint = vertex[Part::Joints][at];
      if (joint < 0 || joint >= static_cast<float>(jointCount_) || joint != std::floor(joint))
        source.reject(fmt::format("has the joint {}, and the skeleton's are numbered 0 to {}",
                                  joint, jointCount_ - 1));
      joints[at] = static_cast<std::uint16_t>(joint);
      weights[at] = vertex[Part::Weights][at];
      if (weights[at] < 0)
        source.reject(fmt::format("has the weight {}, which is below 0", weights[at]));
    }
  }

  void requireSameParts(const WrittenVertex& vertex, Value source) const {
    for (const Part part :
         {Part::Normal, Part::Uv, Part::Uv1, Part::Tangent, Part::Joints, Part::Weights}) {
      if (vertex.has(part) == first_.has(part)) continue;
      const Value with = vertex.has(part) ? source : firstSource_;
      const Value without = vertex.has(part) ? firstSource_ : source;
      without.reject(fmt::format("has no {}, but {} has one", spellingOf(part).name, with.name()),
                     "give one to every vertex, or to none");
    }
  }

  void reportWhatIsMissing() const {
    if (colorlessCount_ > 0 && colorlessCount_ < count_) {
      context_.report(colorMissingWarning.at(
          firstColorless_.location(),
          fmt::format("{} of {} vertices have no colour, and are made white; the first is {}",
                      colorlessCount_, count_, firstColorless_.name())));
    }
    if (jointCount_ == 0 && (first_.has(Part::Joints) || first_.has(Part::Weights)))
      context_.report(leftOutWarning.at(firstSource_.location(),
                                        "the joints and weights are left out",
                                        "give the mesh a skeleton"));
    if (first_.has(Part::Bitangent) && !(first_.has(Part::Normal) && first_.has(Part::Tangent))) {
      context_.report(leftOutWarning.at(
          firstSource_.location(), "the bitangents are left out",
          "a bitangent is stored as the sign of a tangent, which needs a normal and a tangent"));
    }
  }

  void reportUnknownKeys() const {
    std::vector<std::string_view> keys;
    Value first;
    for (const auto& [key, field] : parser_.unknownKeys()) {
      if (reportIfMisspelt(field, context_) || keys.size() == maxKeysNamed) continue;
      if (keys.empty()) first = field;
      keys.push_back(key);
    }
    if (keys.empty()) return;
    std::vector<std::string_view> known;
    for (std::size_t part = 0; part < partCount; ++part) {
      known.push_back(spellingOf(static_cast<Part>(part)).name);
    }
    context_.report(leftOutWarning.at(
        first.keyLocation(),
        fmt::format("these keys of the vertices are unknown, and left out: {}", join(keys, ", ")),
        suggestName(keys.front(), known)));
  }

  Value list_;
  std::size_t jointCount_;
  bool has16BitColors_;
  const Settings& settings_;
  Context& context_;
  VertexParser parser_;
  bool flat_;
  std::size_t count_;
  std::vector<Parallel> parallel_;
  WrittenVertex first_;
  Value firstSource_;
  WrittenColors colors_;
  std::size_t colorlessCount_ = 0;
  Value firstColorless_;
  Mesh mesh_;
};

}  // namespace

bool reportIfMisspelt(Value field, Context& context) {
  const auto intended = intendedMeshKey(field.key());
  if (!intended) return false;
  context.report(leftOutWarning.lossAt(field.keyLocation(),
                                       fmt::format("'{}' is not a key of a mesh", field.key()),
                                       fmt::format("did you mean '{}'?", *intended)));
  return true;
}

bool isFlatList(Value vertices) {
  for (const Value entry : vertices.entries()) {
    if (entry.keyId() == noKey) return entry.isNumber();
  }
  return false;
}

Mesh readVertices(const VertexLists& lists, const Settings& settings, Context& context) {
  return VertexReader(lists, settings, context).read();
}

}  // namespace kiln::pipeline
