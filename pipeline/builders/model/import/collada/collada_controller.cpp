#include "pipeline/builders/model/import/collada/collada_controller.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/builders/model/import/conversions.hpp"

namespace kiln::pipeline {
namespace {

// A target is a whole geometry with the same points. With the method RELATIVE it holds only
// offsets.
void addMorphs(ColladaFile& file, XmlElement morph, XmlElement base, ControlledGeometry& result,
               Scene& scene) {
  const XmlElement targets = morph.child("targets");
  if (!targets) return;
  const ColladaRows& weights = file.rowsOf(requiredInput(file, targets, "MORPH_WEIGHT"), 1);
  result.weightSource =
      file.follow(requiredInput(file, targets, "MORPH_WEIGHT"), "source", "source");
  const bool isRelative = attributeOf(morph, "method") == "RELATIVE";
  const Location where = file.locate(morph);
  for (const std::string_view id : file.wordsOf(requiredInput(file, targets, "MORPH_TARGET"))) {
    const XmlElement target = file.find(id, "geometry");
    if (!target || positionsOf(file, target).count() != positionsOf(file, base).count())
      file.reject(
          morph, fmt::format("has the target '{}', which is no geometry with the same points", id));
    const std::size_t number = result.morphWeights.size();
    result.morphWeights.push_back(
        {nameOrIdOf(target),
         number < weights.count() ? finiteOrZero(std::array{weights[number][0], 0.0, 0.0})[0] : 0});
    const ColladaRows& points = positionsOf(file, target);
    for (ColladaPrimitive& primitive : result.primitives) {
      Morph& added = primitive.geometry.morphs.emplace_back(Morph{number});
      for (std::uint32_t vertex = 0; vertex < primitive.pointOfVertex.size(); ++vertex) {
        if (primitive.pointOfVertex[vertex] >= points.count()) continue;
        Point offset = pointOf(positionOf(points[primitive.pointOfVertex[vertex]], where));
        if (!isRelative) offset -= pointOf(primitive.geometry.mesh.positions[vertex]);
        if (offset != Point(0)) added.changes.push_back({vertex, vectorOf(offset)});
      }
      scene.countMorphChanges(added.changes.size(), where);
    }
  }
}

void readJoints(ColladaFile& file, XmlElement skin, ControlledGeometry& result) {
  if (const XmlElement shape = skin.child("bind_shape_matrix"))
    result.bindShape = transformOfRows(file.numbersIn(shape, 16));
  const XmlElement joints = skin.child("joints");
  const std::vector names = file.wordsOf(requiredInput(file, joints ? joints : skin, "JOINT"));
  const ColladaRows& matrices = file.rowsOf(requiredInput(file, joints, "INV_BIND_MATRIX"), 16);
  if (matrices.count() < names.size() || names.size() > maxJoints)
    file.reject(joints, fmt::format("has {} matrices for {} joints, of at most {}",
                                    matrices.count(), names.size(), maxJoints));
  for (const std::string_view name : names)
    result.joints.push_back({name, transformOfRows(matrices[result.joints.size()])});
}

// <vcount> says how many joints each point has, and <v> has the indices of each joint and its
// weight.
void readWeights(ColladaFile& file, XmlElement table, ControlledGeometry& result, Scene& scene) {
  const XmlElement weightInput = requiredInput(file, table, "WEIGHT");
  const ColladaRows& weights = file.rowsOf(weightInput, 1);
  const std::size_t jointOffset = requiredInput(file, table, "JOINT").attribute("offset").as_uint();
  const std::size_t weightOffset = weightInput.attribute("offset").as_uint();
  const std::size_t stride = std::max(jointOffset, weightOffset) + 1;
  const std::vector pairs = file.indicesIn(table.child("v"));
  std::vector<std::size_t> starts{0};
  for (const std::uint32_t count : file.indicesIn(table.child("vcount"))) {
    if (count > (pairs.size() - starts.back()) / stride)
      file.reject(table, "has fewer indices than <vcount> says");
    starts.push_back(starts.back() + count * stride);
  }
  for (ColladaPrimitive& primitive : result.primitives) {
    for (std::size_t vertex = 0; vertex < primitive.pointOfVertex.size(); ++vertex) {
      const std::size_t point = primitive.pointOfVertex[vertex];
      if (point + 1 >= starts.size()) continue;
      for (std::size_t at = starts[point]; at < starts[point + 1]; at += stride) {
        const std::uint32_t joint = pairs[at + jointOffset];
        if (joint == UINT32_MAX) continue;  // It stands for the bind shape.
        if (joint >= result.joints.size() || pairs[at + weightOffset] >= weights.count())
          file.reject(table, "has an index past its joints or its weights");
        const double weight = std::clamp(weights[pairs[at + weightOffset]][0], 0.0, 1e6);
        addInfluence(primitive.geometry.mesh, vertex, static_cast<std::uint16_t>(joint),
                     static_cast<float>(weight), scene);
      }
    }
  }
}

}  // namespace

ControlledGeometry readControlledGeometry(ColladaFile& file, XmlElement source, Scene& scene) {
  const XmlElement skin = source.child("skin");
  if (skin) source = file.follow(skin, "source", "geometry controller");
  const XmlElement morph =
      source.child("morph") ? source.child("morph") : file.strayMorphOf(source);
  if (morph) source = file.follow(morph, "source", "geometry");
  if (!isNamed(source, "geometry"))
    file.reject(source, "has no geometry that Kiln can reach through one skin and one morph");

  ControlledGeometry result{readColladaGeometry(file, source, scene)};
  result.source = source;
  if (morph) addMorphs(file, morph, source, result, scene);
  if (skin) readJoints(file, skin, result);
  if (const XmlElement table = skin.child("vertex_weights"))
    readWeights(file, table, result, scene);
  return result;
}

}  // namespace kiln::pipeline
