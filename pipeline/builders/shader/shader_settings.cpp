#include "pipeline/builders/shader/shader_settings.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "kiln/shader.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/job.hpp"
#include "pipeline/builders/shader/stages.hpp"

namespace kiln::pipeline {
namespace {

// Each value goes on a #define line, and must not be able to reach past it.
bool staysOnItsLine(std::string_view value) {
  return std::ranges::none_of(value, isControl) && !value.ends_with('\\') &&
         value.find("/*") == std::string_view::npos;
}

void refineDefines(Words& words, const Location& where) {
  std::map<std::string, std::string> defines;
  for (const std::string& word : words) {
    const auto [name, value] = splitPair(word);
    if (!isName(name)) {
      fail(where, fmt::format("'{}' cannot be the name of a macro", name),
           "use letters, digits and underscores, as in defines = { FOG = 1 }");
    }
    if (!staysOnItsLine(value)) {
      fail(where, fmt::format("the value of {} does not stay on one line", name),
           "leave out line breaks, comments and a closing backslash");
    }
    defines[std::string(name)] = name == word || value == "true" ? "1" : value;
  }
  words.clear();
  for (const auto& [name, value] : defines) words.push_back(fmt::format("{}={}", name, value));
}

std::vector<std::string_view> stageNames() {
  std::vector<std::string_view> names;
  for (const StageInfo& info : stageTable) names.emplace_back(nameOf(info.stage));
  return names;
}

void refineStage(Words& words, const Location& where) {
  if (words.size() > 1)
    fail(where, "a shader has one stage, not two", "give each a file of its own");
}

}  // namespace

const Setting stageSetting{
    .name = argumentsName,
    .shape = Setting::Shape::List,
    .choices = stageNames(),
    .help =
        "The stage, where no effect names the shader and it has no extension such as .vert or .fs.",
    .refine = refineStage};

const Setting codeSetting{.name = "code",
                          .choices = {"binary", "source"},
                          .fallback = "binary",
                          .help = "What a built shader holds for d3d11: DXBC, or HLSL text."};

const Setting compilerSetting{.name = "compiler",
                              .choices = {"auto", "d3dcompiler", "vkd3d"},
                              .fallback = "auto",
                              .help =
                                  "What makes DXBC: Microsoft's d3dcompiler_47.dll or "
                                  "vkd3d-shader. With auto, Microsoft's on Windows."};

const Setting conventionSetting{
    .name = "convention",
    .choices = {"direct3d", "opengl"},
    .fallback = "direct3d",
    .help =
        "What a portable shader is written for. With opengl, depth in clip space runs from -1 to "
        "1, and gl_FragCoord.y from the bottom."};

const Setting debugSetting = flagSetting(
    "debug", false, "Keep the names of functions and variables, and skip the optimiser.");

const Setting glslVersionSetting{
    .name = "glsl_version",
    .choices = {"330", "400", "410", "420", "430", "440", "450", "460"},
    .fallback = "420",
    .help =
        "The GLSL that a portable shader becomes for opengl. A compute shader gets at least 430."};

const Setting glslEsVersionSetting{
    .name = "glsl_es_version",
    .choices = {"300", "310", "320"},
    .fallback = "300",
    .help =
        "The GLSL ES that a portable shader becomes for gles. Compute shaders and storage need "
        "310, which WebGL 2 lacks."};

const Setting styleSetting{
    .name = "style",
    .choices = {"auto", "portable", "branching"},
    .fallback = "auto",
    .help =
        "One GLSL source for every API, or a branch for each. With auto, "
        ".vert, .frag and .comp are portable, and so is plain GLSL in a file such as .vs or .fs."};

const Setting definesSetting{.name = "defines",
                             .shape = Setting::Shape::Table,
                             .help =
                                 "Macros, such as { FOG = 1, \"SHADOWS\" }. A bare name or true is "
                                 "1, and false leaves it undefined. An effect's own come on top.",
                             .refine = refineDefines};

const Warning fragCoordWarning{"frag_coord",
                               "A portable shader reads gl_FragCoord beside a branch for "
                               "KILN_GLES, so its y runs the other way on gles.",
                               true};
const Warning lenientGlslWarning{
    "lenient_glsl", "A shader has GLSL that many drivers accept and the standard does not."};
const Warning shaderCompilerWarning{"shader_compiler", "The shader compiler has a warning."};

Words mergeDefines(std::initializer_list<std::span<const std::string>> layers) {
  std::map<std::string_view, std::string_view> defines;
  for (const auto layer : layers) {
    for (const std::string& word : layer) defines[splitPair(word).first] = word;
  }
  Words merged;
  for (const auto& [name, word] : defines) {
    if (splitPair(word).second != "false") merged.emplace_back(word);
  }
  return merged;
}

std::string macroOf(Target target) { return "KILN_" + upperCase(nameOf(target)); }

}  // namespace kiln::pipeline
