#include "pipeline/builders/shader/reflect/slots.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/wire.hpp"

namespace kiln::pipeline {
namespace {

bool overlap(std::uint32_t slot, std::uint32_t count, std::uint32_t otherSlot,
             std::uint32_t otherCount) {
  return slot != noSlot && otherSlot != noSlot && slot < otherSlot + otherCount &&
         otherSlot < slot + count;
}

bool isFree(std::uint32_t location, const Variable& variable, std::span<const Variable> all) {
  return std::ranges::none_of(all, [&](const Variable& other) {
    return overlap(location, variable.locationCount(), other.slot, other.locationCount());
  });
}

void assignLocations(std::vector<Variable>& variables) {
  for (Variable& variable : variables) {
    if (variable.slot != noSlot || !variable.attribute) continue;
    const auto usual = static_cast<std::uint32_t>(*variable.attribute);
    if (isFree(usual, variable, variables)) variable.slot = usual;
  }
  for (Variable& variable : variables) {
    for (std::uint32_t location = 0; variable.slot == noSlot; ++location) {
      if (isFree(location, variable, variables)) variable.slot = location;
    }
  }
}

// In Direct3D, what a pixel shader writes to shares its registers with the render targets.
std::uint32_t lowestBindingFor(const Resource& resource, const ShaderInterface& shader) {
  if (!resource.isUav() || !shader.rules().hasRegisters() || !shader.isPortable ||
      shader.stage != Stage::Fragment)
    return 0;
  std::uint32_t lowest = 0;
  for (const Variable& output : shader.outputs)
    lowest = std::max(lowest, output.slot + output.locationCount());
  return lowest;
}

void assignBindings(ShaderInterface& shader) {
  // Only Vulkan has sets, so elsewhere those outside the first need bindings of their own.
  for (Resource& resource : shader.resources) {
    if (shader.rules().hasDescriptorSets ||
        (resource.set == 0 && resource.slot >= lowestBindingFor(resource, shader)))
      continue;
    resource.set = 0;
    resource.slot = noSlot;
    resource.isExplicit = false;
  }
  for (Resource& resource : shader.resources) {
    // Direct3D's compiler gives out registers only to what is used.
    const bool needsOne =
        resource.kind != ResourceKind::PushConstants && (resource.isUsed || shader.isMovable());
    if (resource.slot == noSlot && needsOne)
      resource.slot = freeBinding(resource, shader.resources, shader);
  }
}

void requireDistinctBindings(const ShaderInterface& shader) {
  for (auto second = shader.resources.begin(); second != shader.resources.end(); ++second) {
    for (auto first = shader.resources.begin(); first != second; ++first) {
      if (!first->isUsed || !second->isUsed || !haveSameBinding(*first, *second, shader)) continue;
      fail(second->where,
           fmt::format(
               "the {} {} and the {} {} both have binding {}{}", nameOf(first->kind), first->name,
               nameOf(second->kind), second->name, std::max(first->slot, second->slot),
               first->kind == second->kind
                   ? ""
                   : fmt::format(", and on {} they share one range", nameOf(shader.target))),
           "give one another binding, or leave it out for Kiln to choose");
    }
  }
}

}  // namespace

Words toWords(const SlotChanges& changes) {
  Words words;
  for (const auto& [name, slot] : changes.locations)
    words.push_back(fmt::format("location:{}={}", name, slot));
  for (const auto& [name, slot] : changes.bindings)
    words.push_back(fmt::format("binding:{}={}", name, slot));
  for (const std::string& name : changes.renamedBlocks) words.push_back("rename:" + name);
  for (const auto& [slot, scalar] : changes.unreadLocations)
    words.push_back(fmt::format("unread:{}={}", slot, typeNameOf(DataType{scalar})));
  if (!changes.looseUniforms.empty()) words.push_back("uniforms:" + toWire(changes.looseUniforms));
  return words;
}

void assignSlots(ShaderInterface& shader, const SlotChanges& changes) {
  if (!shader.isMovable()) return shader.rules().hasRegisters() ? assignBindings(shader) : void();
  assignLocations(shader.inputs);
  assignLocations(shader.outputs);
  assignBindings(shader);
  const auto change = [](auto& list, const std::map<std::string, std::uint32_t>& slots) {
    for (Declared& it : list) {
      if (const auto slot = slots.find(it.name); slot != slots.end()) it.slot = slot->second;
    }
  };
  change(shader.varyings(), changes.locations);
  change(shader.resources, changes.bindings);
  for (Resource& block : shader.resources) {
    if (std::ranges::count(changes.renamedBlocks, block.name) > 0)
      block.codeName += fmt::format("_{}", nameOf(shader.stage));
  }
  requireDistinctBindings(shader);
}

bool haveSameBinding(const Resource& a, const Resource& b, const ShaderInterface& shader) {
  if (shader.rules().hasDescriptorSets) return a.set == b.set && overlap(a.slot, 1, b.slot, 1);
  // Direct3D has one range of registers for all that is only read, and one for the rest.
  const bool shareRange =
      shader.rules().hasRegisters() && shader.isPortable && !a.isBlock() && !b.isBlock()
          ? a.isUav() == b.isUav()
          : a.kind == b.kind;
  return shareRange && overlap(a.slot, a.count, b.slot, b.count);
}

std::uint32_t freeBinding(Resource resource, std::span<const Resource> others,
                          const ShaderInterface& shader) {
  const auto clashes = [&](const Resource& other) {
    return haveSameBinding(resource, other, shader);
  };
  resource.slot = lowestBindingFor(resource, shader);
  while (std::ranges::any_of(others, clashes)) ++resource.slot;
  return resource.slot;
}

}  // namespace kiln::pipeline
