#pragma once

#include "pipeline/builders/shader/preprocess/preprocessor.hpp"
#include "pipeline/builders/shader/shader_interface.hpp"
#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

struct FrontEndOptions {
  Target target;
  bool isPortable;
  bool optimizes;
  std::vector<Member> looseUniforms;  // The members of their block, if an effect has chosen them.
};

struct CompiledShader {
  SpirvModule module;
  ShaderInterface declared;  // The interface with only the slots that the source itself gives.
};

// Compiles, reflects and optimises: the costly part of a shader's job, which its targets share
// wherever they see the same code. Errors point at the user's own files.
CompiledShader runFrontEnd(const PreprocessedShader& shader, const FrontEndOptions& options,
                           Context& context);

}  // namespace kiln::pipeline
