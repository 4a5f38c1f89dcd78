#include "pipeline/builders/model/node_choice.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/glob.hpp"
#include "pipeline/base/text/spelling.hpp"

namespace kiln::pipeline {
namespace {

// One of the two kinds of thing that can be chosen.
struct Choice {
  const Setting& keep;
  const Setting& drop;
  const Warning& unknown;
  std::string_view noun;
};

const Choice nodeChoice{keepNodesSetting, dropNodesSetting, unknownNodeWarning, "node"};
const Choice clipChoice{keepClipsSetting, dropClipsSetting, unknownClipWarning, "clip"};

void reportUnknownName(std::string_view pattern, std::vector<std::string_view> names,
                       const Choice& choice, const Setting& setting, const Job& job,
                       Context& context) {
  std::erase(names, "");
  constexpr std::size_t mostListed = 100;
  const bool canSuggest = names.size() <= mostListed || likelyName(pattern, names);
  context.report(choice.unknown.at(
      {},
      fmt::format("'{}' has no {} '{}', which {} names", job.source, choice.noun, pattern,
                  setting.name),
      names.empty() ? fmt::format("it has no named {}s", choice.noun)
      : canSuggest  ? suggestName(pattern, names)
                    : fmt::format("build it without {}, and kiln inspect lists its {}s",
                                  setting.name, choice.noun)));
}

// One entry may drop "UCX_*" from many files, so a glob there need not fit in each.
template <typename Item>
std::vector<bool> itemsNamedBy(const Setting& setting, std::span<const Item> items,
                               const Choice& choice, const Job& job, Context& context) {
  std::vector<std::string_view> names;
  for (const Item& item : items) names.emplace_back(item.name);
  std::vector<bool> isNamed(items.size());
  for (const std::string& pattern : job.settings.words(setting)) {
    bool isFine = &setting == &choice.drop && isGlob(pattern);
    for (std::size_t at = 0; at < items.size(); ++at) {
      if (matchesGlob(pattern, names[at])) isNamed[at] = isFine = true;
    }
    if (!isFine) reportUnknownName(pattern, names, choice, setting, job, context);
  }
  return isNamed;
}

}  // namespace

const Setting dropClipsSetting{
    .name = "drop_clips",
    .shape = Setting::Shape::List,
    .help = "Leaves out the clips of a model that fit these names or globs."};

const Setting keepClipsSetting{
    .name = "keep_clips",
    .shape = Setting::Shape::List,
    .help = "Builds only the clips of a model that fit these names or globs."};

const Warning unknownClipWarning{"unknown_clip",
                                 "A setting names a clip that the model does not have.", true};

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
  const std::vector<bool> isDropped =
      itemsNamedBy(dropNodesSetting, nodes.subspan(1), nodeChoice, job, context);
  const std::vector<bool> isNamed =
      itemsNamedBy(keepNodesSetting, nodes.subspan(1), nodeChoice, job, context);
  std::vector<bool> isKept{job.settings.words(keepNodesSetting).empty()};
  for (std::size_t at = 1; at < nodes.size(); ++at)
    isKept.push_back(!isDropped[at - 1] && (isNamed[at - 1] || isKept[nodes[at].parent]));
  return isKept;
}

std::vector<bool> keptClips(std::span<const SceneClip> clips, const Job& job, Context& context) {
  const std::vector<bool> isDropped =
      itemsNamedBy(dropClipsSetting, clips, clipChoice, job, context);
  std::vector<bool> isKept = itemsNamedBy(keepClipsSetting, clips, clipChoice, job, context);
  for (std::size_t at = 0; at < clips.size(); ++at)
    isKept[at] = !isDropped[at] && (isKept[at] || job.settings.words(keepClipsSetting).empty());
  return isKept;
}

void reportUnknownClip(std::string_view name, std::vector<std::string_view> names,
                       const Setting& setting, const Job& job, Context& context) {
  reportUnknownName(name, std::move(names), clipChoice, setting, job, context);
}

}  // namespace kiln::pipeline
