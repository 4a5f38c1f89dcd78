// Poses a model on the processor with the runtime's own functions, for the viewer and `kiln pose`.
#pragma once

#include <map>

#include "kiln/clip.hpp"
#include "kiln/file.hpp"
#include "preview/drawable.hpp"
#include "preview/preview_asset.hpp"

namespace kiln::preview {

struct ModelPose {
  // It is the rest pose if `clip` is null. An additive clip is played on top of that.
  ModelPose(const ModelView& model, const ClipView* clip, float time);

  std::vector<float> morphWeights;
  std::vector<Matrix> matrices;  // From each node's space to the model's.
};

// Returns a node's mesh, morphed and skinned, in the model's space. Fails if they do not fit.
Drawable posedMeshOf(const ModelView& model, std::size_t number, const MeshView& mesh,
                     const ModelPose& pose);

// A PreviewAsset of the shape Model, decoded. The asset must outlive it.
class PosedModel {
 public:
  // Fails if a file is damaged.
  explicit PosedModel(const PreviewAsset& asset);

  const ModelView& view() const { return model_; }
  int levelCount() const;
  // Returns null unless the asset has such a clip, and that fits the model.
  const ClipView* clipNamed(std::string_view name) const;

  // Returns all that is drawn at a level as one drawable, whose submeshes are the asset's looks. It
  // is framed to hold the whole clip, so that the picture stays still while that plays.
  Drawable drawableAt(std::string_view clipName, double time, int level) const;

 private:
  Drawable joined(const ModelPose& pose, int level) const;
  std::vector<Drawable::Bone> bonesIn(const ModelPose& pose) const;

  const PreviewAsset& asset_;
  ModelView model_;
  std::vector<std::optional<Loaded<MeshView>>> meshes_;
  std::map<std::string_view, ClipView> clips_;
  mutable std::map<const ClipView*, std::vector<glm::vec3>>
      outlines_;  // Points that each clip reaches.
};

}  // namespace kiln::preview
