#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/flatten/uv_plan.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// All that a mesh needs of a model.
struct SceneForMesh {
  Scene scene;
  std::vector<UvPlan> uvPlans;  // One for each of the scene's materials.
};

// What the caller of joinInstances does to each piece. `morph` comes before a piece gets its uvs,
// which may copy its vertices, and `place` comes after.
struct PieceSteps {
  std::function<void(Geometry& piece, std::span<const Morph>, const Instance&)> morph;
  std::function<void(Mesh& piece, const Instance&)> place;
};

// Joins the scene's instances into one mesh.
SourceMesh joinInstances(SceneForMesh& model, bool areMaterialsBuilt, const Location& where,
                         const PieceSteps& steps);

// Reports what the model's file has and the scene does not.
void reportLeftOut(const Scene& scene, const Location& where, Context& context);

// Puts every instance that is not hidden in its place in one mesh, with a submesh for each material
// in the order of its first use, and a level for each level of the artist's. It reports what a mesh
// cannot hold. Where only some pieces have normals or tangents, the others' are zero. `where` is
// the start of the model's file.
SourceMesh flatten(SceneForMesh model, bool areMaterialsBuilt, const Location& where,
                   Context& context);

}  // namespace kiln::pipeline
