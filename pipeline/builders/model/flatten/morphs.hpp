// A geometry's morph targets either become part of its vertices, for `meshes`, or are kept beside
// them, for `models`.
#pragma once

#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// Adds each morph to the vertices, as far as its weight at rest says.
void bakeMorphs(Mesh& mesh, std::span<const Morph> morphs, std::span<const NamedWeight> weights,
                const Location& where);

// Gathers the morphs of the pieces that will be joined into one mesh.
class MorphGatherer {
 public:
  // `shadesFacesFlat` says that faces in the smoothing group flatShaded will get flat normals.
  explicit MorphGatherer(bool shadesFacesFlat) : shadesFacesFlat_(shadesFacesFlat) {}

  // Gives the piece its morphRows. A morph that turns no normal gets the turns that its faces make.
  void add(Geometry& geometry, std::span<const Morph> morphs, const Instance& instance);
  MeshMorphs finish() && { return std::move(all_); }

 private:
  std::uint32_t shapeFor(std::size_t weight, MorphStops stops);

  bool shadesFacesFlat_;
  MeshMorphs all_{{}, {{}}};
  std::size_t changeCount_ = 0;
  std::map<std::pair<std::size_t, float>, std::uint32_t> shapeNumbers_;
  std::unordered_map<std::string, std::uint32_t> rowNumbers_{{"", 0}};  // By their bytes.
};

}  // namespace kiln::pipeline
