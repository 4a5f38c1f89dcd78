#include "kiln/pose.hpp"

#include <memory>

#include "cli/flags/built_file.hpp"
#include "cli/printing/posed_obj.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/json.hpp"

namespace kiln::cli {
namespace {

struct PoseFlags : BuiltFileFlags {
  bool obj = false;
};

ExitStatus printPose(const PoseFlags& flags) {
  const OpenedFile opened(flags);
  const BuiltFile& file = opened.file;
  const ModelView model = file.checked(viewModel(file.bytes, file.target));
  std::vector<LocalTransform> pose(model.nodeCount);
  std::vector<Matrix> matrices(model.nodeCount);
  makeRestPose(model, pose);
  makeNodeMatrices(model, pose, matrices);
  if (flags.obj) {
    printPosedObj(file, model, matrices);
    return ExitStatus::Success;
  }
  Json nodes = Json::array();
  for (std::size_t number = 0; number < model.nodeCount; ++number)
    nodes.push_back(Json{{"name", model.node(number).name}, {"matrix", Json(matrices[number])}});
  print(stdout, jsonText(Json{{"nodes", std::move(nodes)}}) + '\n');
  return ExitStatus::Success;
}

}  // namespace

Command poseCommand() {
  const auto flags = std::make_shared<PoseFlags>();
  return {"pose",
          "Print where the runtime puts a built model's nodes or triangles",
          {{"FILE", &flags->path, "", "A built model", true},
           {"--obj", &flags->obj, "", "Print the posed triangles as an OBJ file"}},
          [flags] { return printPose(*flags); }};
}

}  // namespace kiln::cli
