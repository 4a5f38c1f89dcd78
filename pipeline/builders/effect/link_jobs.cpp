#include "pipeline/builders/effect/link_jobs.hpp"

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/base/wire.hpp"
#include "pipeline/builders/effect/link.hpp"
#include "pipeline/builders/shader/shader_job.hpp"

namespace kiln::pipeline {
namespace {

// Works out the changes that make two stages agree. Its summary is a Changes, or empty for none.
struct SlotsJob : ShaderJobs {
  static constexpr std::string_view kind = "slots";
};

// Reports what no change of slots can mend.
struct LinkCheck : ShaderJobs {
  static constexpr std::string_view kind = "link check";
  Words defines;
};

// clang-format off
template <typename Wire> void fields(Wire& wire, SlotsJob& it) { wire(it.vertex, it.fragment); }
template <typename Wire> void fields(Wire& wire, LinkCheck& it) { wire(it.vertex, it.fragment, it.defines); }
// clang-format on

using Changes = std::pair<SlotChanges, SlotChanges>;

// Nothing if a stage has never been built, or has failed and `takesLastGood` is false.
std::optional<Link> linkOf(const ShaderJobs& shaders, bool takesLastGood, Context& context) {
  const std::vector<Summary> stages = context.summariesOf({shaders.vertex, shaders.fragment}, {});
  for (const Summary& stage : stages) {
    if (stage.bytes.empty() || (stage.hasFailed && !takesLastGood)) return std::nullopt;
  }
  Link link{{shaders.vertex.source, interfaceIn(stages[0])},
            {shaders.fragment.source, interfaceIn(stages[1])}};
  linkVaryings(link);
  linkResources(link);
  return link;
}

// While a shader fails, its last good file stays, and so do the slots that fit it.
void chooseSlots(const Job& /*job*/, const SlotsJob& shaders, Context& context) {
  const auto link = linkOf(shaders, true, context);
  if (!link || (link->vertex.changes.empty() && link->fragment.changes.empty())) return;
  context.summarize(toWire(Changes(link->vertex.changes, link->fragment.changes)));
}

void checkLink(const Job& job, const LinkCheck& check, Context& context) {
  auto link = linkOf(check, false, context);
  if (!link) return;
  for (Diagnostic& fault : link->faults) {
    fault.remedy =
        fmt::format("the effect '{}' joins the two{}{}\n{}", job.source,
                    check.defines.empty() ? "" : " with ", join(check.defines, " "), fault.remedy);
    context.report(std::move(fault));
  }
}

}  // namespace

ShaderJobs linked(const Job& effect, const ShaderJobs& shaders, const Words& defines,
                  Context& context) {
  const Job job{effect.type, effect.source, {}, effect.target};
  const Summary summary = context.summaryOf(withPayload(job, SlotsJob{shaders}), {});
  context.registerJob(withPayload(job, LinkCheck{shaders, defines}), {});
  if (summary.bytes.empty()) return shaders;
  const auto [vertex, fragment] = fromWire<Changes>(summary.bytes);
  return {withSlotChanges(shaders.vertex, vertex), withSlotChanges(shaders.fragment, fragment)};
}

JobKind slotsKind() { return kindFor<SlotsJob, chooseSlots>(); }
JobKind linkCheckKind() { return kindFor<LinkCheck, checkLink>(); }

}  // namespace kiln::pipeline
