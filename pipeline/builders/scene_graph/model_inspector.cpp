#include "pipeline/builders/scene_graph/model_inspector.hpp"

#include "kiln/model.hpp"
#include "pipeline/base/text/json.hpp"

namespace kiln::pipeline {
namespace {

void addFacts(const BuiltFile& file, Json& facts) {
  const ModelView model = file.checked(viewModel(file.bytes, file.target));
  Json meshes = Json::array();
  for (std::size_t number = 0; number < model.meshCount; ++number)
    meshes.push_back(model.meshPath(number));
  Json nodes = Json::array();
  for (std::size_t number = 0; number < model.nodeCount; ++number) {
    const Node node = model.node(number);
    nodes.push_back(Json{{"name", node.name},
                         {"parent", node.parent == noParent ? Json() : Json(node.parent)},
                         {"mesh", node.mesh == noMesh ? Json() : meshes[node.mesh]},
                         {"joint_count", node.jointCount},
                         {"hidden", node.isHidden},
                         {"translation", Json(node.rest.translation)},
                         {"rotation", Json(node.rest.rotation)},
                         {"scale", Json(node.rest.scale)}});
  }
  facts.update({{"meshes", std::move(meshes)}, {"nodes", std::move(nodes)}});
}

void addFields(const BuiltFile& file, std::vector<Field>& fields) {
  addRecordFields(file.checked(viewModel(file.bytes, file.target)).container,
                  {{nodesTag, "node: name, parent, mesh, first joint, joints, hidden, transform"},
                   {meshPathsTag, "mesh path"},
                   {skinJointsTag, "joint: node, inverse bind matrix"},
                   {namesTag, "names"}},
                  fields);
}

}  // namespace

const Inspector modelInspector{isNativeFile, addFacts, addFields};

}  // namespace kiln::pipeline
