#include "pipeline/builders/scene_graph/model_decoder.hpp"

namespace kiln::pipeline {

BuiltModel decodeModel(const ModelView& view) {
  BuiltModel model;
  for (std::size_t number = 0; number < view.nodeCount; ++number) {
    const kiln::Node it = view.node(number);
    model.nodes.push_back({std::string(it.name),
                           it.parent,
                           it.rest,
                           it.mesh,
                           {},
                           it.morphWeights,
                           it.isHidden,
                           it.levels});
    for (std::size_t joint = 0; joint < it.jointCount; ++joint)
      model.nodes.back().skin.push_back(view.joint(number, joint));
  }
  for (std::size_t number = 0; number < view.meshCount; ++number)
    model.meshPaths.emplace_back(view.meshPath(number));
  for (std::size_t number = 0; number < view.morphWeightCount; ++number)
    model.morphWeights.push_back(
        {std::string(view.morphWeight(number).name), view.morphWeight(number).rest});
  Attachments& all = model.attachments;
  for (std::size_t number = 0; number < view.cameraCount; ++number)
    all.cameras.push_back(view.camera(number));
  for (std::size_t number = 0; number < view.lightCount; ++number)
    all.lights.push_back(view.light(number));
  for (std::size_t number = 0; number < view.propertyCount; ++number) {
    const Property it = view.property(number);
    all.properties.push_back({it.node, std::string(it.name), it.type, std::string(it.text)});
    for (std::size_t at = 0; at < it.numberCount(); ++at)
      all.properties.back().numbers.push_back(it.number(at));
  }
  return model;
}

}  // namespace kiln::pipeline
