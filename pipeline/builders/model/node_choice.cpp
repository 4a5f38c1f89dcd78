#include "pipeline/builders/model/node_choice.hpp"

#include <fmt/core.h>

#include "pipeline/base/paths/glob.hpp"
#include "pipeline/base/text/spelling.hpp"

namespace kiln::pipeline {
namespace {

void reportUnknownNode(std::string_view pattern, std::span<const SceneNode> nodes,
                       const Setting& setting, const Job& job, Context& context) {
  std::vector<std::string_view> names;
  for (const SceneNode& node : nodes) {
    if (!node.name.empty()) names.emplace_back(node.name);
  }
  const auto likely = names.empty() ? std::nullopt : likelyName(pattern, names);
  context.report(unknownNodeWarning.at(
      {}, fmt::format("'{}' has no node '{}', which {} names", job.source, pattern, setting.name),
      likely          ? fmt::format("did you mean '{}'?", *likely)
      : names.empty() ? "only glTF, FBX and Collada files have named nodes"
                      : "kiln inspect lists the nodes of a built model"));
}

// One entry may drop "UCX_*" from many files, so a glob there need not fit in each.
std::vector<bool> nodesNamedBy(const Setting& setting, std::span<const SceneNode> nodes,
                               const Job& job, Context& context) {
  std::vector<bool> isNamed(nodes.size());
  for (const std::string& pattern : job.settings.words(setting)) {
    bool isFine = &setting == &dropNodesSetting && isGlob(pattern) && nodes.size() > 1;
    for (std::size_t at = 1; at < nodes.size(); ++at) {
      if (matchesGlob(pattern, nodes[at].name)) isNamed[at] = isFine = true;
    }
    if (!isFine) reportUnknownNode(pattern, nodes, setting, job, context);
  }
  return isNamed;
}

}  // namespace

const Setting dropNodesSetting{
    .name = "drop_nodes",
    .shape = Setting::Shape::List,
    .help = "Leaves out the nodes of a model that fit these names or globs, with all below them."};
const Setting keepNodesSetting{
    .name = "keep_nodes",
    .shape = Setting::Shape::List,
    .help = "Builds only the nodes of a model that fit these names or globs, with all below them."};
const Warning unknownNodeWarning{
    "unknown_node", "keep_nodes or drop_nodes names a node that the model does not have.", true};

std::vector<bool> keptNodes(std::span<const SceneNode> nodes, const Job& job, Context& context) {
  const std::vector<bool> isDropped = nodesNamedBy(dropNodesSetting, nodes, job, context);
  std::vector<bool> isKept = nodesNamedBy(keepNodesSetting, nodes, job, context);
  isKept[0] = job.settings.words(keepNodesSetting).empty();
  for (std::size_t at = 1; at < nodes.size(); ++at)
    isKept[at] = !isDropped[at] && (isKept[at] || isKept[nodes[at].parent]);
  return isKept;
}

}  // namespace kiln::pipeline
