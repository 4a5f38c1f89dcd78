// Models, and what their nodes carry.

#include "kiln/c/bridge.hpp"
#include "kiln/model.hpp"

using namespace kiln;
using namespace kiln::c;

static_assert(numberOf(LightType::Ambient) == KILN_LIGHT_AMBIENT &&
              numberOf(PropertyType::Numbers) == KILN_PROPERTY_NUMBERS);
static_assert(noMesh == KILN_NONE);

namespace {

kiln_model_clip plainClipOfModel(const ClipOfModel& it) {
  return {cText(it.name), cText(it.path), it.duration};
}

kiln_property plainProperty(const Property& it) {
  return {cText(it.name),    cText(it.text),
          it.numbers.data(), static_cast<std::uint32_t>(it.numberCount()),
          it.node,           numberOf(it.type),
          it.number()};
}

}  // namespace

kiln_status kiln_view_model(const void* bytes, size_t size, kiln_target target, kiln_model* model) {
  return viewBytes(bytes, size, target, model, viewModel, [](const ModelView& it) {
    return kiln_model{it.nodeCount,   it.meshCount,  it.morphWeightCount, it.clipCount,
                      it.cameraCount, it.lightCount, it.propertyCount};
  });
}

kiln_status kiln_get_node(const kiln_model* model, uint32_t number, kiln_node* node) {
  return give(withItem(model, &ModelView::nodeCount, number), node, [&](const ModelView& view) {
    const Node it = view.node(number);
    return kiln_node{.name = cText(it.name),
                     .mesh_path = it.mesh == noMesh ? "" : cText(view.meshPath(it.mesh)),
                     .mesh = it.mesh,
                     .parent = it.parent,
                     .joint_count = it.jointCount,
                     .first_morph_weight = it.morphWeights.first,
                     .morph_weight_count = it.morphWeights.count,
                     .is_hidden = it.isHidden,
                     .first_level = it.levels.first,
                     .last_level = it.levels.last,
                     .rest = std::bit_cast<kiln_transform>(it.rest)};
  });
}

kiln_status kiln_find_node(const kiln_model* model, const char* name, uint32_t* number) {
  return giveFound(keptIn<ModelView>(model), name, number,
                   [&](const ModelView& it) { return it.findNode(name); });
}

kiln_status kiln_get_skin_joint(const kiln_model* model, uint32_t node, uint32_t number,
                                kiln_skin_joint* joint) {
  const ModelView* view = withItem(model, &ModelView::nodeCount, node);
  if (view != nullptr && number >= view->node(node).jointCount) return badArgument();
  return give(view, joint, [&](const ModelView& it) {
    return std::bit_cast<kiln_skin_joint>(it.joint(node, number));
  });
}

kiln_status kiln_get_morph_weight(const kiln_model* model, uint32_t number,
                                  kiln_morph_weight* weight) {
  return give(withItem(model, &ModelView::morphWeightCount, number), weight,
              [&](const ModelView& it) {
                const auto [name, rest] = it.morphWeight(number);
                return kiln_morph_weight{cText(name), rest};
              });
}

kiln_status kiln_find_morph_weight(const kiln_model* model, uint32_t node, const char* name,
                                   uint32_t* number) {
  return giveFound(withItem(model, &ModelView::nodeCount, node), name, number,
                   [&](const ModelView& it) { return it.findMorphWeight(node, name); });
}

kiln_status kiln_get_model_clip(const kiln_model* model, uint32_t number, kiln_model_clip* clip) {
  return give(withItem(model, &ModelView::clipCount, number), clip,
              [&](const ModelView& it) { return plainClipOfModel(it.clip(number)); });
}

kiln_status kiln_find_model_clip(const kiln_model* model, const char* name, kiln_model_clip* clip) {
  return giveFound(
      keptIn<ModelView>(model), name, clip, [&](const ModelView& it) { return it.findClip(name); },
      plainClipOfModel);
}

kiln_status kiln_get_camera(const kiln_model* model, uint32_t number, kiln_camera* camera) {
  return give(withItem(model, &ModelView::cameraCount, number), camera,
              [&](const ModelView& it) { return std::bit_cast<kiln_camera>(it.camera(number)); });
}

kiln_status kiln_get_light(const kiln_model* model, uint32_t number, kiln_light* light) {
  return give(withItem(model, &ModelView::lightCount, number), light,
              [&](const ModelView& it) { return std::bit_cast<kiln_light>(it.light(number)); });
}

kiln_status kiln_get_property(const kiln_model* model, uint32_t number, kiln_property* property) {
  return give(withItem(model, &ModelView::propertyCount, number), property,
              [&](const ModelView& it) { return plainProperty(it.property(number)); });
}

kiln_status kiln_find_property(const kiln_model* model, uint32_t node, const char* name,
                               kiln_property* property) {
  return giveFound(
      withItem(model, &ModelView::nodeCount, node), name, property,
      [&](const ModelView& it) { return it.findProperty(node, name); }, plainProperty);
}
