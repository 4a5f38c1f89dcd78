#include "pipeline/builders/effect/link_jobs.hpp"

#include <fmt/core.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/base/wire.hpp"
#include "pipeline/builders/effect/link.hpp"
#include "pipeline/builders/shader/shader_job.hpp"
#include "pipeline/builders/shader/shader_settings.hpp"

namespace kiln::pipeline {
namespace {

// No variant can have these names.
constexpr std::string_view slotsPart = "(slots)";
constexpr std::string_view checkPart = "(check)";

const Setting shadersSetting{.name = "shaders", .shape = Setting::Shape::List};

using Changes = std::pair<SlotChanges, SlotChanges>;

Job linkJobFor(const Job& effect, const ShaderJobs& shaders, std::string_view part) {
  Job job{effect.type, effect.source, {}, effect.target, std::string(part)};
  const auto defines = shaders.vertex.settings.words(effectDefinesSetting);
  job.settings.set(formatSetting.name, {std::string(effect.settings.word(formatSetting))});
  job.settings.set(shadersSetting.name, {shaders.vertex.source, shaders.fragment.source});
  job.settings.set(effectDefinesSetting.name, {defines.begin(), defines.end()});
  return job;
}

}  // namespace

ShaderJobs linked(const Job& effect, const ShaderJobs& shaders, Context& context) {
  const Summary summary = context.summaryOf(linkJobFor(effect, shaders, slotsPart), {});
  context.registerJob(linkJobFor(effect, shaders, checkPart), {});
  if (summary.bytes.empty()) return shaders;
  const auto [vertex, fragment] = fromWire<Changes>(summary.bytes);
  return {withSlotChanges(shaders.vertex, vertex), withSlotChanges(shaders.fragment, fragment)};
}

bool isLinkJob(const Job& job) { return job.part == slotsPart || job.part == checkPart; }

// While a shader fails, its last good file stays, and so do the slots that fit it.
void runLinkJob(const Job& job, Context& context) {
  const auto sources = job.settings.words(shadersSetting);
  const Words& defines = *job.settings.find(effectDefinesSetting.name);
  const Summary vertex =
      context.summaryOf(shaderJobFor(job, sources[0], Stage::Vertex, defines), {});
  const Summary fragment =
      context.summaryOf(shaderJobFor(job, sources[1], Stage::Fragment, defines), {});
  if (vertex.bytes.empty() || fragment.bytes.empty()) return;

  Link link{{sources[0], interfaceIn(vertex)}, {sources[1], interfaceIn(fragment)}};
  linkVaryings(link);
  linkResources(link);
  if (job.part == slotsPart) {
    if (link.vertex.changes.empty() && link.fragment.changes.empty()) return;
    return context.summarize(toWire(Changes(link.vertex.changes, link.fragment.changes)));
  }
  if (vertex.hasFailed || fragment.hasFailed) return;
  for (Diagnostic& fault : link.faults) {
    fault.remedy = fmt::format("the effect '{}' joins the two{}{}\n{}", job.source,
                               defines.empty() ? "" : " with ", join(defines, " "), fault.remedy);
    context.report(std::move(fault));
  }
}

}  // namespace kiln::pipeline
