#include "pipeline/builders/mesh/mesh_materials.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/builders/material/material_builder.hpp"
#include "pipeline/builders/material/model_materials.hpp"
#include "pipeline/builders/mesh/mesh_settings.hpp"

namespace kiln::pipeline {
namespace {

void checkReplacements(Words& words, const Location& where) {
  for (std::string& word : words) {
    if (word.find('=') == std::string::npos)
      fail(where, fmt::format("materials does not say what '{}' replaces", word),
           R"(write { NAME = "Materials/skin.material" })");
    const auto [name, path] = splitNamedPair(word);
    word = fmt::format("{}={}", name, assetPath(path, where));
  }
}

void replaceMaterials(std::vector<MeshPart>& submeshes, const Settings& settings) {
  for (const std::string& word : settings.words(materialsSetting)) {
    const auto [name, path] = splitNamedPair(word);
    for (MeshPart& submesh : submeshes) {
      if (composed(submesh.name) == composed(name)) submesh.material = path;
    }
  }
}

// A Lua mesh names a material's source, or as a dump does its run-time path.
void registerNamedMaterials(SourceMesh& source, const Job& job, Context& context) {
  for (MeshPart& submesh : source.mesh.submeshes) {
    if (submesh.material.empty() || extensionOf(submesh.material) == ".kmat") continue;
    const auto locate = [&] {
      return source.locateMaterial ? source.locateMaterial(submesh.material) : Location();
    };
    std::optional<std::string> path = tryAssetPath(submesh.material);
    if (!path) path = assetPath(submesh.material, locate());  // This fails, and says why.
    Job material{
        std::string(materialType.name), context.findAt(*path, locate).path, {}, job.target};
    submesh.material = runTimePath(outputPathOf(materialType, material));
    context.registerJob(std::move(material), {});
  }
}

}  // namespace

const Setting materialsSetting{
    .name = "materials",
    .shape = Setting::Shape::Table,
    .help =
        R"(Replaces a model's materials by name with your own: { Skin = "Materials/skin.material" }.)",
    .refine = checkReplacements};

const Warning unknownMaterialWarning{
    "unknown_material", "The setting materials names one that the model does not have.", true};

void reportUnknownMaterials(std::span<const std::string_view> names, const Job& job,
                            Context& context) {
  for (const std::string& word : job.settings.words(materialsSetting)) {
    const std::string_view name = splitNamedPair(word).first;
    const auto isIt = [&](std::string_view other) { return composed(other) == composed(name); };
    if (std::ranges::any_of(names, isIt)) continue;
    context.report(unknownMaterialWarning.at(
        {}, fmt::format("'{}' has no material '{}' to replace", job.source, name),
        suggestName(name, names)));
  }
}

void registerMaterials(SourceMesh& source, const Job& job, Context& context) {
  std::vector<MeshPart>& submeshes = source.mesh.submeshes;
  replaceMaterials(submeshes, job.settings);
  registerNamedMaterials(source, job, context);
  const std::string_view effect = job.settings.word(materialEffectSetting);
  if (effect.empty() || source.materials.empty()) return;
  std::vector<std::size_t> numbers;
  for (std::size_t at = 0; at < submeshes.size(); ++at) {
    if (submeshes[at].material.empty()) numbers.push_back(source.materialOfSubmesh[at]);
  }
  std::vector<std::string> paths = registerModelMaterials(
      source.materials, numbers, source.sharedMaterials, effect, job, context);
  auto next = paths.begin();
  for (MeshPart& submesh : submeshes) {
    if (submesh.material.empty()) submesh.material = std::move(*next++);
  }
}

void reportMaterialFaults(std::vector<Diagnostic> faults, const Job& job, Context& context) {
  for (Diagnostic& fault : faults) {
    if (job.settings.word(materialEffectSetting).empty()) fault.severity = Severity::Warning;
    context.report(std::move(fault));
  }
}

}  // namespace kiln::pipeline
