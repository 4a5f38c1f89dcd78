#include "pipeline/builders/shader/shader_builder.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/shader/compile/front_end.hpp"
#include "pipeline/builders/shader/dxbc/dxbc.hpp"
#include "pipeline/builders/shader/format/shader_encoder.hpp"
#include "pipeline/builders/shader/format/shader_inspector.hpp"
#include "pipeline/builders/shader/generate/target_code.hpp"
#include "pipeline/builders/shader/preprocess/lenient_glsl.hpp"
#include "pipeline/builders/shader/reflect/slots.hpp"
#include "pipeline/builders/shader/shader_job.hpp"
#include "pipeline/builders/shader/shader_settings.hpp"

namespace kiln::pipeline {
namespace {

// Null if the extension names no stage.
const StageInfo* stageByExtension(const Job& job) {
  const std::string name = lowerCase(job.source);
  const auto isEnding = [&](std::string_view ending) { return name.ends_with(ending); };
  for (const StageInfo& info : stageTable) {
    if (isEnding(info.extension) || std::ranges::any_of(split(info.otherEndings, ' '), isEnding))
      return &info;
  }
  return nullptr;
}

Stage stageOf(const Job& job) {
  for (const StageInfo& info : stageTable) {
    if (job.settings.word(stageSetting) == nameOf(info.stage)) return info.stage;
  }
  if (const StageInfo* info = stageByExtension(job)) return info->stage;
  fail(
      {}, fmt::format("nothing says which stage '{}' is", job.source),
      R"(name it in an effect, or give it the argument vertex, fragment or compute: arguments = { "vertex" })");
}

// Whether the text is GLSL with no branch for any API.
bool isPlainGlsl(std::string_view text) {
  const auto has = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
  return (has("#version") || has("gl_")) && std::ranges::none_of(allTargets, [&](Target target) {
           const std::string_view classic = shaderRulesOf(target).classicMacro;
           return testsMacro(text, macroOf(target)) ||
                  (!classic.empty() && testsMacro(text, classic));
         });
}

bool isPortable(const Job& job, const SourceFile& file) {
  const std::string_view style = job.settings.word(styleSetting);
  if (style != "auto") return style == "portable";
  const StageInfo* stage = stageByExtension(job);
  return stage != nullptr &&
         (lowerCase(job.source).ends_with(stage->extension) || isPlainGlsl(file.contents));
}

// Of the built code.
Language languageOf(const Job& job) {
  const Language written = shaderRulesOf(job.target).language;
  return written == Language::Hlsl && job.settings.word(codeSetting) != "source" ? Language::Dxbc
                                                                                 : written;
}

Words definesFor(const Job& job, const ShaderVariant& variant) {
  Words own{macroOf(job.target) + "=1"};
  if (const auto macro = shaderRulesOf(job.target).classicMacro; !macro.empty())
    own.push_back(fmt::format("{}=1", macro));
  return mergeDefines({own, job.settings.words(definesSetting), variant.defines});
}

void requireGlslEs(const PreprocessedShader& shader) {
  const std::string_view firstLine =
      std::string_view(shader.code).substr(0, shader.code.find('\n'));
  if (firstLine.starts_with("#version") &&
      (firstLine.ends_with(" es") || firstLine.ends_with(" 100")))
    return;
  fail(
      shader.locate(1), "the target gles takes only GLSL ES",
      R"(give the shader a branch under #if defined(KILN_GLES) with #version 300 es, or set style = "portable")");
}

// A compute shader is of no use below the version that has those, so desktop GLSL is raised to it.
std::uint32_t glslVersionFor(const Job& job, Stage stage) {
  const ShaderRules& rules = shaderRulesOf(job.target);
  if (!rules.linksAsGlsl()) return 0;
  const auto chosen = static_cast<std::uint32_t>(
      job.settings.number(rules.isEs ? glslEsVersionSetting : glslVersionSetting));
  return stage == Stage::Compute && !rules.isEs ? std::max(chosen, rules.storageBuffersFrom)
                                                : chosen;
}

// Direct3D checks an input layout against a vertex shader, so engines keep one that has no other
// use, and no branch for another API. There it becomes a shader that does nothing.
void fillInputLayoutShader(PreprocessedShader& source, const Job& job) {
  if (source.stage != Stage::Vertex || source.language != Language::Glsl ||
      findWord(source.code, "void") != std::string::npos ||
      foldKey(fileNameOf(job.source)).find("layout") == std::string::npos)
    return;
  source.code = fmt::format("#version {}\nvoid main() {{}}\n",
                            shaderRulesOf(job.target).isEs ? "300 es" : "330");
}

std::string compileShader(PreprocessedShader& source, bool portable, const SlotChanges& slots,
                          const Job& job, Context& context) {
  const bool debugs = job.settings.flag(debugSetting);
  if (!portable) fillInputLayoutShader(source, job);
  if (source.language == Language::Glsl) removeStraySemicolons(source, context);

  auto [module, declared] =
      runFrontEnd(source, {job.target, portable, !debugs, slots.looseUniforms}, context);
  declared.glslVersion = glslVersionFor(job, source.stage);
  PortableShader shader{source, std::move(module), std::move(declared),
                        job.settings.word(conventionSetting) == "opengl", slots.unreadLocations};
  if (portable) adaptResources(shader, context);
  assignSlots(shader.declared, slots);
  if (shaderRulesOf(job.target).isEs && !portable) requireGlslEs(source);
  std::string code = shader.declared.isMovable() ? codeFor(shader, debugs) : source.code;
  if (languageOf(job) == Language::Dxbc) code = toDxbc(code, shader, job.settings, context);

  context.summarize(summaryOf(shader.declared));
  return isClassic(job) ? code : encodeNativeShader(shader.declared, languageOf(job), code);
}

// A define that the shader never mentions leaves its code as it is, and such variants are compiled
// once.
std::string buildVariant(const Job& job, const ShaderVariant& variant, Context& context) {
  SourceFile file = asTextFile(context.read(job.source));
  const bool portable = isPortable(job, file);
  const bool isHlsl = shaderRulesOf(job.target).language == Language::Hlsl && !portable;
  PreprocessedShader source =
      preprocess(std::move(file), stageOf(job), isHlsl ? Language::Hlsl : Language::Glsl,
                 definesFor(job, variant), context);
  WireWriter key;
  key(source.code, source.stage, job.source, job.settings, job.target, variant.slots);
  for (const auto& [number, line] : source.origins) key(number, line);
  for (const SourceFile& read : source.files) key(read.projectPath, hashOf(read.contents));
  return context.sharedStep(hashOf(key.bytes), [&] {
    return compileShader(source, portable, variant.slots, job, context);
  });
}

std::string buildShader(const Job& job, Context& context) { return buildVariant(job, {}, context); }

std::string shaderPath(const Job& job) {
  return withTag(job.source, job.tag).append(isClassic(job) ? "" : nativeShaderExtension);
}

}  // namespace

const AssetType shaderType{
    .name = "shaders",
    .singular = "shader",
    .extensions = ".shader .vert .frag .comp .vs .fs .vsh .fsh .glsl .hlsl",
    .settings = {&formatSetting, &stageSetting, &definesSetting, &styleSetting, &conventionSetting,
                 &glslVersionSetting, &glslEsVersionSetting, &debugSetting, &codeSetting,
                 &compilerSetting},
    .warnings = {&fragCoordWarning, &lenientGlslWarning, &shaderCompilerWarning},
    .borrowsArguments = true,
    .sharesSteps = true,
    .main = {.outputPath = shaderPath, .build = buildShader},
    .otherKinds = {kindFor<ShaderVariant, buildVariant>({.outputPath = shaderPath})},
    .inspector = &shaderInspector};

}  // namespace kiln::pipeline
