#include "pipeline/builders/shader/shader_builder.hpp"

#include <fmt/core.h>

#include "pipeline/base/path.hpp"
#include "pipeline/base/text.hpp"
#include "pipeline/builders/native_writer.hpp"
#include "pipeline/builders/shader/lenient_glsl.hpp"
#include "pipeline/builders/shader/shader_check.hpp"
#include "pipeline/builders/shader/shader_inspector.hpp"
#include "pipeline/builders/shader/shader_settings.hpp"

namespace kiln::pipeline {
namespace {

Stage stageOf(const Job& job) {
  if (const auto arguments = job.settings.words(stageSetting); !arguments.empty()) {
    return arguments.front() == nameOf(Stage::Vertex) ? Stage::Vertex : Stage::Fragment;
  }
  const std::string extension = lowerCase(extensionOf(job.source));
  if (extension == ".vert") return Stage::Vertex;
  if (extension == ".frag") return Stage::Fragment;
  fail(
      {}, fmt::format("nothing says which stage '{}' is", job.source),
      R"(name it in an effect, or give it the argument vertex or fragment: arguments = { "vertex" })");
}

Words definesFor(const Job& job) {
  Words defines = job.target == Target::D3d11 ? Words{"KILN_D3D11=1", "EAE6320_PLATFORM_D3D=1"}
                                              : Words{"KILN_OPENGL=1", "EAE6320_PLATFORM_GL=1"};
  for (const std::string& define : job.settings.words(definesSetting)) defines.push_back(define);
  return defines;
}

std::string buildShader(const Job& job, Context& context) {
  SourceFile file = context.read(job.source);
  const Language language = job.target == Target::D3d11 ? Language::Hlsl : Language::Glsl;
  PreprocessedShader shader =
      preprocess(std::move(file), stageOf(job), language, definesFor(job), context);
  if (language == Language::Glsl) removeStraySemicolons(shader, context);
  checkShader(shader, context);
  if (isClassic(job)) return std::move(shader.code);

  NativeWriter writer(Kind::Shader, job.target);
  writer.addRecord(shaderInfoTag, ShaderInfo{shader.stage, language});
  writer.addText(codeTag, shader.code);
  return std::move(writer).finish();
}

std::string shaderPath(const Job& job) {
  return std::string(job.source).append(isClassic(job) ? "" : nativeShaderExtension);
}

}  // namespace

const AssetType shaderType{
    .name = "shaders",
    .singular = "shader",
    .settings = {&formatSetting, &stageSetting, &definesSetting, &codeSetting},
    .warnings = {&lenientGlslWarning, &shaderCompilerWarning},
    .borrowsArguments = true,
    .outputPath = shaderPath,
    .build = buildShader,
    .inspector = &shaderInspector};

}  // namespace kiln::pipeline
