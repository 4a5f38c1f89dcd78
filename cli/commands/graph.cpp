#include <map>
#include <set>

#include <fmt/format.h>

#include "cli/printing/progress.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/last_build.hpp"

namespace kiln::cli {
namespace {

struct Graph {
  struct Edge {
    std::string from;
    std::string to;
    std::string_view kind;

    // NOLINTNEXTLINE(modernize-use-nullptr): it misreads the comparison with 0 that this implies.
    auto operator<=>(const Edge&) const = default;
  };

  std::map<std::string, const Task*> nodes;  // A source has no task.
  std::set<Edge> edges;
};

// A job that makes no file is drawn as its source.
std::string nodeOf(const Task& task) { return task.makesFile ? task.key : task.job.source; }

Graph graphOf(const LastBuild& lastBuild) {
  Graph graph;
  const auto addEdge = [&](const std::string& from, const std::string& to, std::string_view kind) {
    graph.nodes.try_emplace(from);
    graph.nodes.try_emplace(to);
    if (from != to) graph.edges.insert({from, to, kind});
  };
  for (const Task& task : lastBuild.plan().tasks()) {
    if (task.isHelper()) continue;
    const std::string node = nodeOf(task);
    if (task.makesFile) graph.nodes[node] = &task;
    const auto run = lastBuild.wholeRunOf(task);
    if (!run) {
      addEdge(task.job.source, node, "read");
      continue;
    }
    for (const Lookup& lookup : run->record.lookups) {
      if (lookup.contents) addEdge(lookup.found, node, "read");
    }
    for (const Use& use : run->record.uses) {
      const Task* other = use.wanted == Wanted::File ? lastBuild.taskOf(use.producer) : nullptr;
      if (other != nullptr) addEdge(nodeOf(*other), node, "read");
    }
    for (const Registration& registration : run->record.registrations) {
      const Task* other = lastBuild.taskOf(registration);
      if (other != nullptr && !other->isHelper()) addEdge(node, nodeOf(*other), "registers");
    }
  }
  return graph;
}

std::string toJson(const Graph& graph) {
  Json nodes = Json::array();
  for (const auto& [id, task] : graph.nodes) {
    Json node = Json{{"id", id}, {"kind", task != nullptr ? "output" : "source"}};
    if (task != nullptr) {
      node.update({{"type", task->job.type},
                   {"source", task->job.source},
                   {"target", nameOf(task->job.target)}});
    }
    nodes.push_back(std::move(node));
  }
  Json edges = Json::array();
  for (const auto& [from, to, kind] : graph.edges)
    edges.push_back(Json{{"from", from}, {"to", to}, {"kind", kind}});
  return jsonText(Json{{"nodes", std::move(nodes)}, {"edges", std::move(edges)}}) + '\n';
}

// DOT's strings escape quotes and backslashes as Lua's do.
std::string toDot(const Graph& graph) {
  std::string text = "digraph kiln {\n  rankdir = LR;\n";
  for (const auto& [id, task] : graph.nodes) {
    text += fmt::format("  {} [shape = {}];\n", luaQuoted(id), task != nullptr ? "box" : "note");
  }
  for (const auto& [from, to, kind] : graph.edges) {
    text += fmt::format("  {} -> {}{};\n", luaQuoted(from), luaQuoted(to),
                        kind == "read" ? "" : " [style = dashed]");
  }
  return text + "}\n";
}

}  // namespace

Command graphCommand() {
  const auto flags = std::make_shared<ProjectFlags>();
  return projectCommand("graph", "Print what each built file came from, as DOT or JSON", flags, {},
                        [flags](const Project& project) {
                          Progress progress(Progress::Style::Silent);
                          const SystemServices services(project.outputFolder,
                                                        flags->runnerOptions(), progress);
                          const LastBuild lastBuild(project, services);
                          const Graph graph = graphOf(lastBuild);
                          print(stdout, flags->json ? toJson(graph) : toDot(graph));
                          return ExitStatus::Success;
                        });
}

}  // namespace kiln::cli
