#include "pipeline/builders/shader/preprocess/lenient_glsl.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/shader/shader_settings.hpp"

namespace kiln::pipeline {

void removeStraySemicolons(PreprocessedShader& shader, Context& context) {
  std::string& code = shader.code;
  std::vector<std::uint32_t> strayLines;
  std::uint32_t line = 1;
  int bodyDepth = 0;    // Inside a function an empty statement is allowed.
  char previous = ';';  // The end of a function counts as a semicolon.
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == '#') at = code.find('\n', at);
    char& c = code[at];
    if (c == '\n') ++line;
    if (isSpace(c)) continue;
    if (bodyDepth > 0 || (c == '{' && previous == ')')) {
      bodyDepth += int{c == '{'} - int{c == '}'};
      previous = ';';
    } else if (c == ';' && (previous == ';' || previous == '{')) {
      c = ' ';
      strayLines.push_back(line);
    } else {
      previous = c;
    }
  }
  if (strayLines.empty()) return;
  const std::size_t more = strayLines.size() - 1;
  context.report(
      lenientGlslWarning.at(shader.locate(strayLines.front(), ";"),
                            fmt::format("a stray ';' is not standard GLSL, and is left out{}",
                                        more > 0 ? fmt::format(" (like {} more)", more) : ""),
                            "remove it; a macro before it may bring its own"));
}

std::string oldTextureFunction(std::string_view name, Stage stage) {
  struct Function {
    std::string_view name;
    std::string_view parameters;
  };
  static constexpr Function functions[] = {{"texture1D", "sampler1D s, float p"},
                                           {"texture2D", "sampler2D s, vec2 p"},
                                           {"texture3D", "sampler3D s, vec3 p"},
                                           {"textureCube", "samplerCube s, vec3 p"}};
  const bool takesLevel = name.ends_with("Lod");
  const auto* const function = std::ranges::find(
      functions, name.substr(0, name.size() - (takesLevel ? 3 : 0)), &Function::name);
  if (function == std::end(functions)) return {};
  const auto declare = [&](std::string_view last) {
    return fmt::format("vec4 {}({}{}) {{ return vec4(0); }}\n", name, function->parameters, last);
  };
  if (takesLevel) return declare(", float level");
  return declare("") + (stage == Stage::Fragment ? declare(", float bias") : "");
}

std::string oldTextureMacros() {
  std::string macros;
  for (const std::string_view way : {"", "Lod", "Proj", "ProjLod"}) {
    for (const std::string_view shape : {"1D", "2D", "3D", "Cube", "2DRect"})
      macros += fmt::format("#define texture{0}{1} texture{1}\n", shape, way);
    // These gave a vector, where the later ones give a number.
    for (const std::string_view shape : {"1D", "2D", "2DRect"})
      macros += fmt::format("#define shadow{0}{1}({2}) vec4(texture{1}({2}))\n", shape, way,
                            way.ends_with("Lod") ? "s, p, level" : "s, p");
  }
  return macros;
}

}  // namespace kiln::pipeline
