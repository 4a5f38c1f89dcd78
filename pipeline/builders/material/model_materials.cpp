#include "pipeline/builders/material/model_materials.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/material/material_builder.hpp"
#include "pipeline/builders/material/material_textures.hpp"
#include "pipeline/builders/model/import/side_files.hpp"
#include "pipeline/builders/model/model_warnings.hpp"
#include "pipeline/builders/model/scene_parts.hpp"

namespace kiln::pipeline {
namespace {

struct ModelMaterials {
  static constexpr std::string_view kind = "materials of a model";
  std::string effect;
  Words imageSettings;
  std::vector<std::size_t> numbers;  // In the scene.
  Words tags;                        // One for each number.
};

template <typename Wire>
void fields(Wire& wire, ModelMaterials& it) {
  wire(it.effect, it.imageSettings, it.numbers, it.tags);
}

void findImages(ModelMaterial& material, const Source& model, Context& context) {
  for (ModelImage& image : material.images) {
    std::string& path = image.name.path;
    if (path.empty()) continue;
    const auto found = findSideFile(model, path, false, image.where, context);
    if (!found) {
      context.report(missingSideFileWarning.at(
          image.where,
          fmt::format("cannot find the image '{}', which the material '{}' needs{}", path,
                      material.name, sideFileHint(model, path)),
          "put it beside the model, or where the model says within the roots"));
    }
    // White in its place would make the whole surface glow.
    if (!found && &image == &material.image(ImageRole::Emissive)) material.emissive = {};
    path = found ? found->path : "";
    image.where = {};  // Or an edit elsewhere in the file would build this material again.
  }
}

std::string readableTag(std::string_view name, std::string_view ifNameless = "material") {
  std::string tag;
  for (const char c : name.substr(0, 40)) {
    if (isNamePart(c) || (!tag.empty() && tag.back() != '-'))
      tag += isNamePart(c) ? lowerCase(c) : '-';
  }
  return tag.empty() ? std::string(ifNameless) : tag;
}

Job materialJobFor(const std::string& model, const std::string& tag, Target target) {
  return {std::string(materialType.name), model, {}, target, tag};
}

void registerEach(std::vector<ModelMaterial> materials, const ModelMaterials& all, const Job& job,
                  Context& context) {
  const Source model = context.find(job.source, {});
  for (std::size_t at = 0; at < materials.size(); ++at) {
    ModelMaterial& material = materials[at];
    mapImagesToSlots(material);
    for (Diagnostic& fault : std::exchange(material.faults, {})) {
      if (fault.location.path.empty()) fault.location = model.start();
      context.report(std::move(fault));
    }
    findImages(material, model, context);
    if (material.surface.alphaMode == AlphaMode::Opaque) material.baseColor[3] = 1;
    for (float* share : {&material.metallic, &material.roughness, &material.baseColor[3]})
      *share = std::clamp(*share, 0.0F, 1.0F);
    context.registerJob(
        withPayload(materialJobFor(model.path, all.tags[at], job.target),
                    MaterialOfModel{all.effect, all.imageSettings, std::move(material)}),
        {});
  }
}

void runModelMaterials(const Job& job, const ModelMaterials& all, Context& context) {
  registerEach(importedMaterials(job.source, all.numbers, context), all, job, context);
}

}  // namespace

std::string uniqueTag(std::string_view name, std::string_view ifNameless, std::size_t number,
                      std::set<std::string>& taken) {
  std::string tag = readableTag(name, ifNameless);
  while (!taken.insert(tag).second) tag += fmt::format("-{}", number);
  return tag;
}

std::vector<std::string> registerModelMaterials(std::span<const ModelMaterial> materials,
                                                std::span<const std::size_t> numbers,
                                                std::span<const SharedMaterial> shared,
                                                std::string_view effect, const Job& mesh,
                                                Context& context) {
  const std::string model = context.find(mesh.source, {}).path;
  std::string effectTag = readableTag(replaceExtension(fileNameOf(effect), ""));
  const auto imageSettings = mesh.settings.words(texturesSetting);
  // Two entries may build one model with different settings for its images.
  if (!imageSettings.empty())
    effectTag += fmt::format("+{:08x}", hashOf(join(imageSettings, "\n")).low >> 32);
  ModelMaterials all{std::string(effect), {imageSettings.begin(), imageSettings.end()}};
  std::set<std::string> taken;
  std::vector<std::string> paths;
  for (const std::size_t number : numbers) {
    const std::string tag = shared.empty()
                                ? uniqueTag(materials[number].name, "material", paths.size(), taken)
                                : shared[number].tag;
    all.numbers.push_back(shared.empty() ? number : shared[number].number);
    all.tags.push_back(fmt::format("{}+{}", tag, effectTag));
    paths.push_back(runTimePath(
        outputPathOf(materialType, materialJobFor(model, all.tags.back(), mesh.target))));
  }
  const Job job = materialJobFor(model, {}, mesh.target);
  if (context.surroundings().hasOtherJobs) {
    context.registerJob(withPayload(job, all), {});
  } else {
    std::vector<ModelMaterial> used;
    for (const std::size_t number : numbers) used.push_back(materials[number]);
    // No material is built then, but `kiln cook` still tells of a missing image.
    registerEach(std::move(used), all, job, context);
  }
  return paths;
}

JobKind modelMaterialsKind() { return kindFor<ModelMaterials, runModelMaterials>(); }

}  // namespace kiln::pipeline
