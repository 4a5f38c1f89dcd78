#include "pipeline/builders/shader/dxbc/dxbc.hpp"

#include <charconv>
#include <cstring>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/shader/dxbc/bindings.hpp"
#include "pipeline/builders/shader/dxbc/compilers.hpp"
#include "pipeline/builders/shader/shader_settings.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::string_view orKeepText = R"(or set code = "source" to store HLSL text)";

struct Compiler {
  std::string_view name;
  SharedLibrary library;
  HlslOutput (*compile)(const SharedLibrary& library, const HlslInput& input);
};

// Wine's imitation says so right after its DOS header.
bool isWines(const SourceFile& library) {
  return library.contents.substr(0, 128).find("Wine ") != std::string_view::npos;
}

Compiler chooseCompiler(std::string_view choice, Context& context) {
  const auto find = [&](const std::string& name) {
    return context.lookUp({name, {}, Lookup::Place::Library}, true, {});
  };
  const auto searched = [] {
    return fmt::format("searched these folders: '{}'", join(libraryFolders(), "', '"));
  };
  const std::string vkd3dName = libraryFileName("vkd3d-shader", 1);
  if (choice == "d3dcompiler" || (choice == "auto" && vkd3dName.ends_with(".dll"))) {
    const auto file = find("d3dcompiler_47.dll");
    if (file && (choice != "auto" || !isWines(*file)))
      return {"d3dcompiler", SharedLibrary(file->projectPath), compileWithD3dCompiler};
    if (choice != "auto") {
      fail({}, "cannot find d3dcompiler_47.dll, which comes with Windows",
           fmt::format("{}\nset compiler = \"vkd3d\", {}", searched(), orKeepText));
    }
  }
  if (const auto file = find(vkd3dName)) {
    SharedLibrary library(file->projectPath);
    if (takesHlsl(library)) return {"vkd3d-shader", std::move(library), compileWithVkd3d};
  }
  fail({},
       fmt::format("there is no HLSL compiler: d3d11 needs {} of version 1.14 or later", vkd3dName),
       fmt::format(
           "{}\nrun scripts/demo in Kiln's sources, which builds it and puts it beside kiln, {}",
           searched(), orKeepText));
}

struct Message {
  bool isWarning = false;
  std::uint32_t line = 0;
  std::string_view text;
};

// From "hlsl:3:7: E5005: text" or "hlsl(3,7-9): error X3004: text".
Message parseMessage(std::string_view line) {
  Message message{.text = trim(line)};
  const std::size_t name = line.find(hlslName);
  const std::size_t place = line.find(": ", name);
  const std::size_t code = line.find(": ", place + 1);
  if (place == std::string_view::npos || code == std::string_view::npos) return message;
  std::from_chars(line.data() + name + std::strlen(hlslName) + 1, line.data() + place,
                  message.line);
  message.isWarning = lowerCase(line[place + 2]) == 'w';
  message.text = trim(line.substr(code + 2));
  return message;
}

// At the name that the message quotes, if it has one.
Location placeIn(const PreprocessedShader& source, const Message& message) {
  const std::string_view quoted =
      message.text.substr(std::min(message.text.find_first_of("'\""), message.text.size()));
  const std::vector<std::string_view> names = namesIn(quoted);
  return source.locate(message.line, names.empty() ? "" : names.front());
}

[[noreturn]] void refuse(const Message& message, const Compiler& compiler, std::string_view hlsl,
                         const PortableShader& shader) {
  const bool isVkd3d = compiler.compile == compileWithVkd3d;
  fail(shader.declared.isPortable ? shader.placeOf(message.text, lineOf(hlsl, message.line))
                                  : placeIn(shader.source, message),
       fmt::format("{} cannot compile this for the target d3d11: {}", compiler.name, message.text),
       fmt::format("write it another way{}, {}",
                   isVkd3d ? ", build on Windows with Microsoft's compiler" : "", orKeepText));
}

}  // namespace

std::string toDxbc(std::string_view hlsl, PortableShader& shader, const Settings& settings,
                   Context& context) {
  const Compiler compiler = chooseCompiler(settings.word(compilerSetting), context);
  const char* profile = stageInfo(shader.declared.stage).hlslProfile;
  HlslOutput output =
      compiler.compile(compiler.library, {hlsl, profile, settings.flag(debugSetting)});
  for (const std::string_view line : split(trim(output.log), '\n')) {
    Message message = parseMessage(line);
    message.line -= std::min(message.line, output.linesAdded);
    if (!message.isWarning && output.dxbc.empty()) refuse(message, compiler, hlsl, shader);
    // Nobody can mend generated code.
    if (message.isWarning && !shader.declared.isPortable)
      context.report(
          shaderCompilerWarning.at(placeIn(shader.source, message), std::string(message.text)));
  }
  if (output.dxbc.empty()) refuse({.text = "it gives no reason"}, compiler, hlsl, shader);
  if (!shader.declared.isPortable) takeBindingsFrom(output.dxbc, shader.declared);
  return std::move(output.dxbc);
}

}  // namespace kiln::pipeline
