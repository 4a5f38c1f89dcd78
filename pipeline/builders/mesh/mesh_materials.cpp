#include "pipeline/builders/mesh/mesh_materials.hpp"

#include "pipeline/base/paths/path.hpp"
#include "pipeline/builders/material/material_builder.hpp"
#include "pipeline/builders/material/model_materials.hpp"
#include "pipeline/builders/mesh/mesh_settings.hpp"

namespace kiln::pipeline {

// A Lua mesh names a material's source, or as a dump does its run-time path.
void registerMaterials(SourceMesh& source, const Job& job, Context& context) {
  for (MeshPart& submesh : source.mesh.submeshes) {
    if (submesh.material.empty() || extensionOf(submesh.material) == ".kmat") continue;
    const Location where = source.locateIndices();
    Job material{std::string(materialType.name),
                 context.find(assetPath(submesh.material, where), where).path,
                 {},
                 job.target};
    submesh.material = runTimePath(outputPathOf(materialType, material));
    context.registerJob(std::move(material), {});
  }
  const std::string_view effect = job.settings.word(materialEffectSetting);
  if (effect.empty() || source.materials.empty()) return;
  std::vector<std::string> paths =
      registerModelMaterials(source.materials, source.materialOfSubmesh, effect, job, context);
  for (std::size_t number = 0; number < paths.size(); ++number)
    source.mesh.submeshes[number].material = std::move(paths[number]);
}

}  // namespace kiln::pipeline
