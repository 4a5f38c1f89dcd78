#pragma once

// What a portable shader may ask of each target.

#include "pipeline/builders/shader/preprocess/preprocessor.hpp"
#include "pipeline/builders/shader/shader_interface.hpp"
#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

// A portable shader on its way to one target.
struct PortableShader {
  const PreprocessedShader& source;
  SpirvModule module;
  ShaderInterface declared;
  bool isWrittenForOpenGl;                          // The setting `convention`.
  std::map<std::uint32_t, Scalar> unreadLocations;  // As in SlotChanges.

  // Whether y in the target's window runs the other way than the shader expects.
  bool hasWindowFlipped() const { return isWrittenForOpenGl != declared.rules().linksAsGlsl(); }

  bool wantsOriginAtTop() const { return !isWrittenForOpenGl || uses("origin_upper_left"); }
  // Whether it mentions a built-in variable, as its source spells it.
  bool uses(std::string_view builtIn) const;
  // `neededVersion` is the first version of GLSL that has the feature. It is 0 if none has.
  [[noreturn]] void failInexpressible(std::string_view feature, Location where = {},
                                      std::uint32_t neededVersion = 0) const;
  // Returns the place in the user's source for a compiler's message about a line of generated code.
  // That is where a name from the message or from the line stands, or else where `main` does.
  Location placeOf(std::string_view message, std::string_view line) const;
  [[noreturn]] void failInexpressibleAs(std::string_view message, std::string_view line = {}) const;
};

// Catches what SPIRV-Cross would pass on, or would refuse without a name or a place.
void requireExpressible(const PortableShader& shader);

}  // namespace kiln::pipeline
