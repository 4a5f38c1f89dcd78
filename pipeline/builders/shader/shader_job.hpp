#pragma once

#include "pipeline/builders/job.hpp"
#include "pipeline/builders/shader/reflect/slots.hpp"

namespace kiln::pipeline {

// A shader as one effect needs it, where that differs from the shader as a manifest lists it.
struct ShaderVariant {
  static constexpr std::string_view kind = "variant";
  Words defines;
  SlotChanges slots;
};

template <typename Wire>
void fields(Wire& wire, ShaderVariant& it) {
  wire(it.defines, it.slots);
}

// The job for one stage of an effect. Without defines it is the one that listing the shader makes.
Job shaderJobFor(const Job& effect, std::string source, Stage stage, const Words& defines);

// Returns the job that builds the shader with these slots, to a file of its own. With no changes it
// is the same job.
Job withSlotChanges(Job shader, const SlotChanges& changes);

// Whether a built shader's path is that of such a copy.
bool hasSlotChanges(std::string_view path);

// The source that a shader's path came from, given the defines of the effect that holds it.
std::string withoutShaderTag(std::string_view path, const Words& defines);

}  // namespace kiln::pipeline
