#include "pipeline/builders/model/import/table/structure_reader.hpp"

#include <fmt/format.h>

#include "pipeline/builders/model/import/table/index_reader.hpp"
#include "pipeline/builders/model/vectors.hpp"
#include "pipeline/script/fields.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::string_view submeshKeys[] = {"name", "material", "first_index", "index_count",
                                            "indices"};

using JointsByName = std::unordered_map<std::string, std::size_t>;

std::uint32_t parentOf(Value parent, const JointsByName& earlier, std::size_t earlierCount) {
  if (!parent || (parent.isNumber() && parent.number() == -1)) return noParent;
  const auto named = parent.isText() ? earlier.find(std::string(parent.text())) : earlier.end();
  const std::size_t number = !parent.isText()         ? wholeNumber(parent)
                             : named == earlier.end() ? earlierCount
                                                      : named->second;
  if (number >= earlierCount)
    parent.reject(fmt::format("is {}, which is no joint before this one", parent.describe()),
                  "list parents first, and count them from 0");
  return static_cast<std::uint32_t>(number);
}

}  // namespace

void readSubmeshes(Value list, const Settings& settings, Mesh& mesh) {
  const bool dividesIndices = !mesh.indices.empty();
  if (!list || list.isEmptyTable()) {
    mesh.submeshes.emplace_back();
    mesh.ranges.push_back({0, static_cast<std::uint32_t>(mesh.indices.size())});
    return;
  }
  std::uint32_t first = 0;
  for (const Value item : list.items()) {
    const auto [name, material, firstIndex, indexCount, own] = knownFields(item, submeshKeys);
    if (dividesIndices ? !indexCount || own : !own)
      item.reject(dividesIndices ? "needs an index_count, and no indices of its own"
                                 : "has no indices, and nor has the mesh");
    if (own)
      std::ranges::copy(readIndices(own, mesh.positions.size(), settings),
                        std::back_inserter(mesh.indices));
    const std::size_t left = mesh.indices.size() - first;
    const std::size_t count = indexCount ? wholeNumber(indexCount) : left;
    if (count == 0 || count % 3 != 0 || count > left)
      indexCount.reject(fmt::format(
          "is {}, which is no whole triangles of the {} indices that are left", count, left));
    if (firstIndex && wholeNumber(firstIndex) != first)
      firstIndex.reject(fmt::format("must be {}", first),
                        "submeshes follow one another through the indices");
    mesh.submeshes.push_back({textOr(name), textOr(material)});
    mesh.ranges.push_back({first, static_cast<std::uint32_t>(count)});
    first += mesh.ranges.back().count;
  }
  if (first != mesh.indices.size())
    list.reject(fmt::format("covers {} of the {} indices", first, mesh.indices.size()));
}

Location locateMaterial(Value list, std::string_view path) {
  if (!list) return {};
  for (const Value item : list.items()) {
    const Value material = std::get<1>(knownFields(item, submeshKeys));
    if (textOr(material) == path) return material.location();
  }
  return {};
}

std::vector<MeshJoint> readSkeleton(Value list) {
  std::vector<MeshJoint> skeleton;
  if (!list) return skeleton;
  if (list.itemCount() > maxJoints)
    list.reject(fmt::format("has {} joints, and the limit is {}", list.itemCount(), maxJoints));
  JointsByName numbers;
  for (const Value item : list.items()) {
    const auto [name, parent, inverseBind, rest] =
        knownFields(item, {"name", "parent", "inverse_bind", "rest"});
    MeshJoint joint{textOr(name), parentOf(parent, numbers, skeleton.size()),
                    numbersOr(inverseBind, matrixOf(Transform(1)))};
    const Transform toParent =
        joint.parent == noParent ? Transform(1) : transformOf(skeleton[joint.parent].inverseBind);
    if (!rest && glm::determinant(transformOf(joint.inverseBind)) == 0)
      inverseBind.reject("has no inverse");
    joint.rest = rest ? numbersOr(rest, Matrix())
                      : matrixOf(toParent * glm::inverse(transformOf(joint.inverseBind)));
    numbers.emplace(joint.name, skeleton.size());
    skeleton.push_back(std::move(joint));
  }
  return skeleton;
}

}  // namespace kiln::pipeline
