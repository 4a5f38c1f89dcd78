#include "pipeline/builders/model/flatten/uv_plan.hpp"

#include <algorithm>
#include <cmath>

#include "pipeline/builders/model/model_warnings.hpp"

namespace kiln::pipeline {
namespace {

std::size_t slotOf(const UvPlan& plan, const ModelImage& image) {
  return std::ranges::find(plan.slots, image.mapping.set,
                           [](const UvPlan::Slot& slot) { return slot.mapping.set; }) -
         plan.slots.begin();
}

}  // namespace

UvPlan uvPlanOf(const ModelMaterial& material) {
  UvPlan plan;
  std::size_t usedCount = 0;
  for (const ModelImage& image : material.images) {
    if (!image.isThere()) continue;
    if (const std::size_t slot = slotOf(plan, image); slot < usedCount) {
      plan.slots[slot].isShared &= plan.slots[slot].mapping == image.mapping;
    } else if (usedCount < plan.slots.size()) {
      plan.slots[usedCount++].mapping = image.mapping;
      if (usedCount == 1) plan.slots[1].mapping.set = image.mapping.set == 0 ? 1 : 0;
    }
  }
  const ModelImage& normals = material.image(ImageRole::Normal);
  plan.mapsNormalsByUv1 = normals.isThere() && slotOf(plan, normals) == 1;
  return plan;
}

void mapImagesToSlots(ModelMaterial& material) {
  const UvPlan plan = uvPlanOf(material);
  for (ModelImage& image : material.images) {
    if (!image.isThere()) continue;
    std::size_t slot = slotOf(plan, image);
    if (slot == plan.slots.size()) {
      addUnsupported(material, image.where, "a third set of uvs");
      slot = 0;
    }
    image.mapping.set = static_cast<std::uint32_t>(slot);
    if (plan.slots[slot].isShared) image.mapping.transform = UvMapping().transform;
  }
}

std::vector<Vector2> uvsFor(const UvPlan::Slot& slot, std::vector<Vector2> uvs,
                            bool isMaterialBuilt, const Location& where) {
  if (slot.mapping.transform == UvMapping().transform || (isMaterialBuilt && !slot.isShared))
    return uvs;
  for (Vector2& uv : uvs) {
    uv = slot.mapping.apply(uv);
    if (!std::isfinite(uv[0] + uv[1]))
      fail(where, "a material's transform takes a uv past what a float can hold");
  }
  return uvs;
}

// Adding zero turns -0 into 0, so that equal transforms have equal bytes.
UvTransform uvTransformOf(Vector2 scale, float rotation, Vector2 offset) {
  const float cosine = std::cos(rotation);
  const float sine = std::sin(rotation);
  return {cosine * scale[0], -sine * scale[0] + 0.0F, sine * scale[1] + 0.0F,
          cosine * scale[1], offset[0] + 0.0F,        offset[1] + 0.0F};
}

// v is turned over before the transform and after it.
UvTransform uvTransformWithVUp(Vector2 scale, float rotation, Vector2 offset) {
  UvTransform transform = uvTransformOf(scale, rotation, {});
  transform[4] = offset[0] - transform[2];
  transform[5] = 1 - offset[1] - transform[3];
  return transform;
}

}  // namespace kiln::pipeline
