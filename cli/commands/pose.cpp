
#include <memory>

#include "cli/flags/built_file.hpp"
#include "cli/printing/posed_obj.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/json.hpp"

namespace kiln::cli {
namespace {

struct PoseFlags : BuiltFileFlags {
  std::string clip;
  double time = 0;
  bool obj = false;
};

preview::ModelPose poseFor(const PoseFlags& flags, const ModelView& model) {
  if (flags.clip.empty()) return {model, nullptr, 0};
  const Contents file =
      systemDisk().read(preview::findClipFile(model, flags.path, flags.clip, systemDisk()));
  const ClipView clip = preview::checked(viewClip(bytesOf(file), model.container.target));
  return {model, &clip, static_cast<float>(flags.time)};
}

Json jsonOfPose(const ModelView& model, const preview::ModelPose& pose) {
  Json nodes = Json::array();
  for (std::size_t number = 0; number < model.nodeCount; ++number) {
    const kiln::Node node = model.node(number);
    nodes.push_back(Json{{"name", node.name}, {"matrix", Json(pose.matrices[number])}});
    for (std::size_t at = 0; at < node.morphWeights.count; ++at)
      nodes.back()["morph_weights"].push_back(pose.morphWeights[node.morphWeights.first + at]);
  }
  return Json{{"nodes", std::move(nodes)}};
}

ExitStatus printPose(const PoseFlags& flags) {
  if (!(std::abs(flags.time) <= 1e30))
    throw WrongCall(errorAt({}, "--time must be a finite number of seconds"));
  const OpenedFile opened(flags);
  const BuiltFile& file = opened.file;
  const ModelView model = file.checked(viewModel(file.bytes, file.target));
  const preview::ModelPose pose = poseFor(flags, model);
  flags.obj ? printPosedObj(file, model, pose)
            : print(stdout, jsonText(jsonOfPose(model, pose)) + '\n');
  return ExitStatus::Success;
}

}  // namespace

Command poseCommand() {
  const auto flags = std::make_shared<PoseFlags>();
  return {"pose",
          "Print where the runtime puts a built model's nodes or triangles",
          {{"FILE", &flags->path, "", "A built model", true},
           {"--clip", &flags->clip, "NAME",
            "One of its clips, or the path of a .kclip; by default the rest pose"},
           {"--time", &flags->time, "SECONDS", "From the clip's start"},
           {"--obj", &flags->obj, "", "Print the posed triangles as an OBJ file"}},
          [flags] { return printPose(*flags); }};
}

}  // namespace kiln::cli
