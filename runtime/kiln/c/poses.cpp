// Poses and clips.

#include "kiln/c/bridge.hpp"
#include "kiln/clip.hpp"

using namespace kiln;
using namespace kiln::c;

namespace {

kiln_status checkArray(const void* first, std::size_t count, std::size_t needed) {
  if (!isArray(first, count)) return badArgument();
  return count >= needed ? KILN_OK : shortBuffer();
}

kiln_status checkPose(const ModelView* model, const kiln_pose* pose) {
  if (model == nullptr || pose == nullptr) return badArgument();
  if (const kiln_status status =
          checkArray(pose->transforms, pose->transform_count, model->nodeCount))
    return status;
  return checkArray(pose->morph_weights, pose->morph_weight_count, model->morphWeightCount);
}

Pose nativePose(const kiln_pose& it) {
  return {spanAs<LocalTransform>(it.transforms, it.transform_count),
          {it.morph_weights, it.morph_weight_count}};
}

kiln_status mixPoses(decltype(blendPose) mix, const kiln_model* model, const kiln_pose* pose,
                     const kiln_pose* other, float weight, const float* mask, std::size_t count) {
  const ModelView* view = keptIn<ModelView>(model);
  if (const kiln_status status = checkPose(view, pose)) return status;
  if (const kiln_status status = checkPose(view, other)) return status;
  if (const kiln_status status = checkArray(mask, count, mask != nullptr ? view->nodeCount : 0))
    return status;
  mix(*view, nativePose(*pose), nativePose(*other), weight, {mask, count});
  return KILN_OK;
}

kiln_status playClip(decltype(sampleClip) play, const kiln_model* model, const kiln_clip* clip,
                     float time, const kiln_pose* pose) {
  if (const kiln_status status = kiln_check_clip(model, clip)) return status;
  const ModelView* view = keptIn<ModelView>(model);
  if (const kiln_status status = checkPose(view, pose)) return status;
  play(*view, *keptIn<ClipView>(clip), time, nativePose(*pose));
  return KILN_OK;
}

}  // namespace

kiln_status kiln_make_rest_pose(const kiln_model* model, const kiln_pose* pose) {
  const ModelView* view = keptIn<ModelView>(model);
  if (const kiln_status status = checkPose(view, pose)) return status;
  makeRestPose(*view, nativePose(*pose));
  return KILN_OK;
}

kiln_status kiln_blend_pose(const kiln_model* model, const kiln_pose* pose, const kiln_pose* other,
                            float weight, const float* mask, size_t count) {
  return mixPoses(blendPose, model, pose, other, weight, mask, count);
}

kiln_status kiln_add_pose(const kiln_model* model, const kiln_pose* pose, const kiln_pose* other,
                          float weight, const float* mask, size_t count) {
  return mixPoses(addPose, model, pose, other, weight, mask, count);
}

kiln_status kiln_make_mask(const kiln_model* model, uint32_t node, float* mask, size_t capacity) {
  const ModelView* view = withItem(model, &ModelView::nodeCount, node);
  if (view == nullptr) return badArgument();
  if (const kiln_status status = checkArray(mask, capacity, view->nodeCount)) return status;
  makeMask(*view, node, {mask, capacity});
  return KILN_OK;
}

kiln_status kiln_make_node_matrices(const kiln_model* model, const kiln_pose* pose,
                                    kiln_matrix* matrices, size_t capacity) {
  const ModelView* view = keptIn<ModelView>(model);
  if (const kiln_status status = checkPose(view, pose)) return status;
  if (const kiln_status status = checkArray(matrices, capacity, view->nodeCount)) return status;
  makeNodeMatrices(*view, nativePose(*pose), spanAs<Matrix>(matrices, capacity));
  return KILN_OK;
}

kiln_status kiln_make_skin_matrices(const kiln_model* model, uint32_t node,
                                    const kiln_matrix* matrices, size_t count, kiln_matrix* skin,
                                    size_t capacity) {
  const ModelView* view = withItem(model, &ModelView::nodeCount, node);
  if (view == nullptr) return badArgument();
  if (const kiln_status status = checkArray(matrices, count, view->nodeCount)) return status;
  if (const kiln_status status = checkArray(skin, capacity, view->node(node).jointCount))
    return status;
  makeSkinMatrices(*view, node, spanAs<const Matrix>(matrices, count),
                   spanAs<Matrix>(skin, capacity));
  return KILN_OK;
}

kiln_status kiln_view_clip(const void* bytes, size_t size, kiln_target target, kiln_clip* clip) {
  return viewBytes(bytes, size, target, clip, viewClip, [](const ClipView& it) {
    return kiln_clip{cText(it.name), cText(it.modelPath), it.duration,      it.error,
                     it.isLooping,   it.isAdditive,       it.hasRootMotion, it.eventCount};
  });
}

kiln_status kiln_check_clip(const kiln_model* model, const kiln_clip* clip) {
  const ModelView* view = keptIn<ModelView>(model);
  const ClipView* played = keptIn<ClipView>(clip);
  if (view == nullptr || played == nullptr) return badArgument();
  return played->fits(*view) ? KILN_OK
                             : failed(KILN_WRONG_MODEL, "the clip was built for another model");
}

kiln_status kiln_sample_clip(const kiln_model* model, const kiln_clip* clip, float time,
                             const kiln_pose* pose) {
  return playClip(sampleClip, model, clip, time, pose);
}

kiln_status kiln_overlay_clip(const kiln_model* model, const kiln_clip* clip, float time,
                              const kiln_pose* pose) {
  return playClip(overlayClip, model, clip, time, pose);
}

kiln_status kiln_get_clip_event(const kiln_clip* clip, uint32_t number, float from, float to,
                                kiln_clip_event* event) {
  return give(withItem(clip, &ClipView::eventCount, number), event, [&](const ClipView& it) {
    const ClipEvent moment = it.event(number);
    return kiln_clip_event{cText(moment.name), moment.time, it.passes(moment, from, to)};
  });
}

kiln_status kiln_get_root_motion(const kiln_clip* clip, float from, float to,
                                 kiln_root_motion* motion) {
  return give(keptIn<ClipView>(clip), motion, [&](const ClipView& it) {
    return std::bit_cast<kiln_root_motion>(it.rootMotion(from, to));
  });
}
