#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "pipeline/builders/effect/link.hpp"
#include "pipeline/builders/shader/reflect/block_layout.hpp"
#include "pipeline/builders/shader/reflect/loose_block.hpp"

namespace kiln::pipeline {
namespace {

std::string placeOf(const Member& member) {
  const std::string array =
      member.dimensions.empty()
          ? ""
          : fmt::format(" array of stride {}", member.dimensions.front().stride);
  return fmt::format("{}{} at offset {}", typeNameOf(member.type), array, member.offset);
}

void refuse(const Resource& inVertex, const Resource& inFragment, std::string cause,
            std::string_view remedy, Link& link) {
  link.faults.push_back(
      errorAt(inFragment.where, std::move(cause),
              fmt::format("the vertex shader's is at {}\n{}", toString(inVertex.where), remedy)));
}

// Either may have members that the other lacks. Returns whether they have any in common.
bool compareMembers(const Resource& inVertex, const Resource& inFragment, Link& link) {
  std::map<std::string, std::string> places;
  for (const Member& member : flattened(inVertex.members)) {
    if (!isPadding(member)) places[member.name] = placeOf(member);
  }
  bool shareAny = false;
  for (const Member& member : flattened(inFragment.members)) {
    const auto other = places.find(member.name);
    if (other == places.end()) continue;
    shareAny = true;
    if (other->second == placeOf(member)) continue;
    refuse(inVertex, inFragment,
           fmt::format("the member {} of the block {} is {} in '{}', but {} in '{}'", member.name,
                       inFragment.name, placeOf(member), link.fragment.source, other->second,
                       link.vertex.source),
           "declare the block once, in a file that both include", link);
    break;
  }
  return shareAny;
}

std::string bindingOf(const Resource& resource) {
  return fmt::format("binding {}{}", resource.slot,
                     resource.set != 0 ? fmt::format(" of set {}", resource.set) : "");
}

// Each stage gets the members of both.
void joinLooseUniforms(const Resource& inVertex, const Resource& inFragment, Link& link) {
  const std::optional<Resource> block = looseBlockOf(link.vertex.declared, link.fragment.declared);
  if (!block) return;
  const std::vector<Member>& all = block->members;
  for (Member own : inFragment.isUsed ? inFragment.members : std::vector<Member>()) {
    const Member& shared = *std::ranges::find(all, own.name, &Member::name);
    own.offset = shared.offset;
    if (own.initialValue.empty()) own.initialValue = shared.initialValue;
    if (own == shared) continue;
    return refuse(
        inVertex, inFragment,
        fmt::format("the uniform {} has another type or initial value in '{}' than in '{}'",
                    own.name, link.fragment.source, link.vertex.source),
        "declare it alike in both, or give each a name of its own", link);
  }
  if (inVertex.isUsed && all != inVertex.members) link.vertex.changes.looseUniforms = all;
  if (inFragment.isUsed && all != inFragment.members) link.fragment.changes.looseUniforms = all;
}

// Each stage's push constants become std140 by themselves, so one's may grow into the other's.
void requireNoNewOverlap(const Resource& inVertex, const Resource& inFragment, Link& link) {
  if (!inVertex.hasMovedMembers && !inFragment.hasMovedMembers) return;
  for (const Member& first : inVertex.members) {
    for (const Member& second : inFragment.members) {
      if (first.name == second.name || first.offset >= second.offset + extentOf(second) ||
          second.offset >= first.offset + extentOf(first))
        continue;
      return refuse(inVertex, inFragment,
                    fmt::format("the push constants {} in '{}' and {} in '{}' overlap in the "
                                "uniform block that they become for {}",
                                second.name, link.fragment.source, first.name, link.vertex.source,
                                nameOf(link.vertex.declared.target)),
                    "declare all the members in both stages, with no offsets", link);
    }
  }
}

void compareNamesakes(const Resource& inVertex, const Resource& inFragment, Link& link) {
  if (inVertex.isLoose() && inFragment.isLoose())
    return joinLooseUniforms(inVertex, inFragment, link);
  compareMembers(inVertex, inFragment, link);
  if (inVertex.isUsed && inFragment.isUsed) requireNoNewOverlap(inVertex, inFragment, link);
  // In HLSL each stage has registers of its own.
  if (!inVertex.isUsed || !inFragment.isUsed || (link.rules().hasRegisters() && !link.isPortable()))
    return;
  if (inVertex.set != inFragment.set ||
      (inVertex.isExplicit && inFragment.isExplicit && inVertex.slot != inFragment.slot)) {
    refuse(inVertex, inFragment,
           fmt::format("the {} {} has {} in '{}', but {} in '{}'", nameOf(inFragment.kind),
                       inFragment.name, bindingOf(inFragment), link.fragment.source,
                       bindingOf(inVertex), link.vertex.source),
           "give both one binding, or leave it out for Kiln to choose", link);
  } else if (inVertex.kind != inFragment.kind || inVertex.texture != inFragment.texture) {
    refuse(inVertex, inFragment,
           fmt::format("{} has one type in '{}' and another in '{}'", inFragment.name,
                       link.fragment.source, link.vertex.source),
           "give both one type, or each a name of its own", link);
  } else if (link.rules().linksAsGlsl() && inVertex.members != inFragment.members &&
             !link.isBranching()) {
    (link.fragment.declared.isPortable ? link.fragment : link.vertex)
        .changes.renamedBlocks.push_back(inFragment.name);
  }
}

void compareStrangers(const Resource& inVertex, const Resource& inFragment, Link& link) {
  if (!inVertex.isUsed || !inFragment.isUsed || !inVertex.isExplicit || !inFragment.isExplicit)
    return;
  if (link.rules().hasRegisters() && !link.isPortable()) return;
  if (!haveSameBinding(inVertex, inFragment, link.vertex.declared)) return;
  const bool isOneBlock = compareMembers(inVertex, inFragment, link);
  if (isOneBlock || !link.isPortable()) return;
  refuse(
      inVertex, inFragment,
      fmt::format("the {} {} in '{}' and the {} {} in '{}' both have {}", nameOf(inFragment.kind),
                  inFragment.name, link.fragment.source, nameOf(inVertex.kind), inVertex.name,
                  link.vertex.source, bindingOf(inFragment)),
      "the stages share their bindings: give one another, or leave it out for Kiln to choose",
      link);
}

// What the sources fix stays. Of the rest, as much stays as can, and the vertex stage's first.
void agreeOnBindings(Link& link) {
  const auto isFixed = [](const Resource& it, const LinkedStage& stage) {
    return it.isExplicit || !stage.declared.isMovable();
  };
  std::vector<Resource> placed;
  for (const LinkedStage* stage : {&link.vertex, &link.fragment}) {
    for (const Resource& resource : stage->declared.resources) {
      if (resource.isUsed && resource.slot != noSlot && isFixed(resource, *stage))
        placed.push_back(resource);
    }
  }
  for (LinkedStage* stage : {&link.vertex, &link.fragment}) {
    for (Resource resource : stage->declared.resources) {
      if (!resource.isUsed || resource.slot == noSlot || isFixed(resource, *stage)) continue;
      const std::uint32_t own = resource.slot;
      const auto clashes = [&](const Resource& other) {
        return haveSameBinding(resource, other, stage->declared);
      };
      if (const auto same = std::ranges::find(placed, resource.name, &Resource::name);
          same != placed.end()) {
        resource.slot = same->slot;
      } else if (std::ranges::any_of(placed, clashes)) {
        resource.slot = freeBinding(resource, placed, stage->declared);
      }
      if (resource.slot != own) stage->changes.bindings[resource.name] = resource.slot;
      placed.push_back(std::move(resource));
    }
  }
}

}  // namespace

void linkResources(Link& link) {
  for (const Resource& inFragment : link.fragment.declared.resources) {
    for (const Resource& inVertex : link.vertex.declared.resources) {
      if (inFragment.name == "$Globals") continue;  // HLSL's loose uniforms are each stage's own.
      if (inFragment.kind == ResourceKind::PlainUniforms ||
          inVertex.kind == ResourceKind::PlainUniforms)
        continue;
      (inVertex.name == inFragment.name ? compareNamesakes : compareStrangers)(inVertex, inFragment,
                                                                               link);
    }
  }
  agreeOnBindings(link);
}

}  // namespace kiln::pipeline
