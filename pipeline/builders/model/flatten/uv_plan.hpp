// A model may give each image any of its sets of uvs, and a transform. A built mesh has two sets,
// `uv` and `uv1`. A plan says what those hold for the triangles of one material, so that the mesh
// and the material, which are built apart, agree.
#pragma once

#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

struct UvPlan {
  struct Slot {
    UvMapping mapping;     // The mapping of the first image that reads this slot.
    bool isShared = true;  // All the images that read it have that transform.

    bool operator==(const Slot&) const = default;
  };

  // The main image reads the first slot, so a shader that knows only `uv` draws that image right.
  std::array<Slot, 2> slots{Slot{{0}}, Slot{{1}}};

  bool mapsNormalsByUv1 = false;

  bool operator==(const UvPlan&) const = default;
};

template <typename Wire>
void fields(Wire& wire, UvPlan& it) {
  for (UvPlan::Slot& slot : it.slots) wire(slot.mapping.set, slot.mapping.transform, slot.isShared);
  wire(it.mapsNormalsByUv1);
}

UvPlan uvPlanOf(const ModelMaterial& material);

// Rewrites the images' mappings for a mesh that has followed the plan: a set becomes a slot, and a
// shared transform is gone. An image that needs a third set gets a fault.
void mapImagesToSlots(ModelMaterial& material);

// Returns what a slot holds. A transform that the slot's images do not share is left to the
// material, if `isMaterialBuilt`. Otherwise nobody else could apply it, so the first image's is
// baked in.
std::vector<Vector2> uvsFor(const UvPlan::Slot& slot, std::vector<Vector2> uvs,
                            bool isMaterialBuilt, const Location& where);

// Scales, then turns by an angle in radians, and then moves, as KHR_texture_transform does.
UvTransform uvTransformOf(Vector2 scale, float rotation, Vector2 offset);
// The same for a format that counts v from an image's bottom, and turns counter-clockwise there.
UvTransform uvTransformWithVUp(Vector2 scale, float rotation, Vector2 offset);

}  // namespace kiln::pipeline
