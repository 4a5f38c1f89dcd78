#pragma once

// What every use of glslang shares. Only the files that call it include this.

#include <functional>
#include <string>
#include <vector>

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

#include "kiln/shader.hpp"
#include "pipeline/builders/context.hpp"
#include "pipeline/builders/shader/shader_settings.hpp"

namespace kiln::pipeline {

// A glslang shader over one text, which is named "0".
class GlslangShader {
 public:
  GlslangShader(Stage stage, Language language, std::string text, std::string preamble = {});

  glslang::TShader shader;
  EShMessages rules;

 private:
  std::string text_;
  std::string preamble_;
  const char* textPointer_;
  int textLength_;
};

// One line of glslang's log.
struct CompilerMessage {
  Severity severity;
  std::size_t file = 0;    // The number that it was named by.
  std::uint32_t line = 0;  // The line is 0 if the message has no place.
  std::string token;
  std::string text;
  std::string remedy;
  const Warning* warning = &shaderCompilerWarning;
};

std::vector<CompilerMessage> parseLog(std::string_view log);

using LocateMessage = std::function<Location(const CompilerMessage&)>;

// Reports the warnings, and fails at the first error.
void reportMessages(const std::vector<CompilerMessage>& messages, const LocateMessage& locate,
                    Context& context);

}  // namespace kiln::pipeline
