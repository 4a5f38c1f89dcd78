#pragma once

// Locations and bindings that a source leaves open. A shader gives them out by itself, in the order
// of its declarations, so two that share an include agree. Where two stages still do not, their
// effect asks for builds of them with other slots.

#include <map>

#include "pipeline/builders/settings.hpp"
#include "pipeline/builders/shader/shader_interface.hpp"

namespace kiln::pipeline {

// What an effect changes in one of its shaders.
struct SlotChanges {
  std::map<std::string, std::uint32_t> locations;  // The varyings' locations, by name.
  std::map<std::string, std::uint32_t> bindings;
  // Blocks that need another name in GLSL, which links no two of one name that differ.
  std::vector<std::string> renamedBlocks;

  // Direct3D wants one type for a register in both stages, even if the second does not read it.
  std::map<std::uint32_t, Scalar> unreadLocations;
  std::vector<Member> looseUniforms;  // Those of both stages, if this one has fewer.

  bool empty() const {
    return locations.empty() && bindings.empty() && renamedBlocks.empty() &&
           unreadLocations.empty() && looseUniforms.empty();
  }
};

template <typename Wire>
void fields(Wire& wire, SlotChanges& it) {
  wire(it.locations, it.bindings, it.renamedBlocks, it.unreadLocations, it.looseUniforms);
}

// The hash of these words is in the name of the shader's file.
Words toWords(const SlotChanges& changes);

// Fails if two resources have one binding. GLSL text keeps noSlot for the renderer to fill.
void assignSlots(ShaderInterface& shader, const SlotChanges& changes);

// Whether the two cannot both be bound.
bool haveSameBinding(const Resource& a, const Resource& b, const ShaderInterface& shader);
// The lowest binding for `resource` that none of the others has.
std::uint32_t freeBinding(Resource resource, std::span<const Resource> others,
                          const ShaderInterface& shader);

}  // namespace kiln::pipeline
