#include "tests/support/random_project.hpp"

#include <set>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "tests/support/glb.hpp"

namespace kiln::pipeline {
namespace {

// Bundles use every way of depending on something that a context has.
const std::string definitions = R"(
NewAssetTypeInfo("sounds", { ConvertSourceRelativePathToBuiltRelativePath = function(path) return path .. ".SUFFIX" end })
NewAssetTypeInfo("bundles", { Build = function(context)
  local text = context:read()
  if text == "1" then return table.concat(context:list("m/*"), ",") .. tostring(context:exists("optional")) end
  if text == "2" then return context:register("e1", "effects") .. context:register("s1", "sounds") end
  local first = context:built("m/a", "meshes")
  return #first % 32 == 0 and first or context:built("m/b", "meshes") .. text
end }))";

// The stages may fit, need other slots, or not fit; and likewise a mesh.
std::string randomShader(Choices& choices, bool isFragment) {
  const std::string varyings = choices.among({"_ float a; _ float b;", "_ float b; _ float a;"});
  return fmt::format("#define _ {}\n{}\n{}\nvoid main() {{ {} }}", isFragment ? "in" : "out",
                     choices.among({"", "#include <i>", "#include \"i\""}),
                     varyings + (isFragment ? "" : " in vec2 uv;"),
                     isFragment
                         ? "gl_FragDepth = a + b;"
                         : choices.among({"a = b = 1;", "a = b = uv.x;", "a = b = 2;", "a = 1;"}));
}

std::string randomContents(Choices& choices, const std::string& path) {
  const std::string digit = choices.among({"1", "2", "3"});
  if (choices.oneIn(15)) return "return {";
  if (path.ends_with(".glb")) {
    const auto oneOrTwo = [&] { return choices.oneIn(3) ? 2 : 1; };
    return smallGlb({oneOrTwo(), oneOrTwo(), oneOrTwo()});
  }
  if (path.starts_with("m/")) {
    return "return { indices = {0,0,0}, vertices = {{" + choices.among({digit, "require 'lib'"}) +
           ",0,0" + choices.among({"", ", uv = {0,0}", ", odd = 1"}) + "}} }";
  }
  if (path == "lib.lua") return "return " + digit;
  if (path.starts_with('e'))
    return "return { vertex_shader = '" + choices.among({"v1", "v2"}) +
           "', fragment_shader = 'f', " + choices.among({"", "variants = { v = { V = 1 } }"}) +
           " }";
  if (path.starts_with('v') || path == "f") return randomShader(choices, path == "f");
  return path == "i" ? "float x" + digit + ";" : digit;
}

std::string randomManifest(Choices& choices) {
  std::string text =
      "settings = { roots = " + choices.among({"{ '../e1', '../e2' }", "{ '../e2', '../e1' }"});
  text += ", shaders = { style = 'portable', debug = true }";
  text += ", format = " + choices.among({"'native'", "'native'", "'classic'"});
  text += ", warnings = { left_out = " + choices.among({"'warn'", "'warn'", "'warn'", "'error'"}) +
          " } }";
  text +=
      ", meshes = { " + choices.among({"", "'g1.glb', ", "{ 'g?.glb', material_effect = 'e1' }, ",
                                       "{ 'g?.glb', material_effect = 'e1' }, "});
  text += choices.among({"'m/*'", "'m/a'", "", "{ 'm/a', effects = { 'e1' } }",
                         "'m/*', { 'm/b', winding = 'cw', output = 'm/b/c' }"});
  text += " }, effects = { " + choices.among({"'e?'", "'e1'", ""});
  return text + " }, sounds = { " + choices.among({"'s*'", ""}) + " }, bundles = { " +
         choices.among({"'b*'", "'b1'", ""}) + " }";
}

const Words paths{"m/a", "m/b", "lib.lua", "e1", "e2",  "v1",       "v2",     "f",
                  "i",   "s1",  "b1",      "b2", "m/c", "optional", "g1.glb", "g2.glb"};

}  // namespace

void writeDefinitions(TestProject& test, const std::string& suffix) {
  std::string text = definitions;
  test.disk.put("game/AssetBuildFunctions.lua", text.replace(text.find("SUFFIX"), 6, suffix));
}

TestProject randomProject(Choices& choices) {
  TestProject test(randomManifest(choices));
  // These two targets share the runs of meshes and textures.
  if (choices.oneIn(4)) test.project.targets = {Target::OpenGl, Target::Vulkan};
  test.disk.makeFolders("e1");
  for (const std::string& path : paths) test.disk.put("e2/" + path, randomContents(choices, path));
  if (!choices.oneIn(3)) test.disk.removeFile("e2/optional");
  writeDefinitions(test, "a");
  return test;
}

std::string randomEdit(Choices& choices, TestProject& test) {
  if (choices.oneIn(2)) test.disk.clock += 100'000'000;
  const std::string name = choices.among(paths);
  std::string path = choices.among({"e2/", "e2/", "e1/", "game/"}) + name;
  const bool exists = test.disk.is(FileKind::File, path);
  const Words outputs = test.outputPaths();
  switch (choices.below(10)) {
    case 0: test.setManifest(randomManifest(choices)); return "manifest";
    case 1: test.disk.removeFile(path); return "delete " + path;
    case 2: writeDefinitions(test, choices.among({"a", "b"})); return "definitions";
    case 3:
      if (outputs.empty() || (path = "out/" + choices.among(outputs)).ends_with('/'))
        return "nothing";
      choices.oneIn(2)
          ? test.disk.removeFile(path)
          : test.disk.editKeepingTime(path, std::string(test.disk.read(path).size(), '!'));
      return "spoil " + path;
    case 4:
      if (!exists) return "nothing";
      test.disk.rename(
          path, path.substr(0, path.size() - 1) + static_cast<char>(std::toupper(path.back())));
      return "capitalise " + path;
    case 5:
      if (exists) test.disk.editKeepingTime(path, randomContents(choices, name));
      return "edit in disguise " + path;
    default: test.disk.put(path, randomContents(choices, name)); return "write " + path;
  }
}

std::string compareWithClean(TestProject& test) {
  const auto sortedLines = [](const std::string& text) {
    const auto views = split(text, '\n');
    return join(std::set(views.begin(), views.end()), "\n");  // A user sees each message once.
  };
  const std::string messages = sortedLines(rendered(test.report.diagnostics));
  TestProject clean = test.freshCopy();
  const std::string cleanMessages = sortedLines(clean.build());
  if (messages != cleanMessages) return "messages:\n" + messages + "\nclean:\n" + cleanMessages;
  const Files outputs = test.outputs();
  for (const auto& [path, bytes] : clean.outputs()) {
    if (!outputs.contains(path)) return path + " is missing";
    // An effect goes on fitting the last good file of a shader that fails.
    const bool keepsSlots =
        test.report.failed > 0 && outputs.at(path).find("slots-") != std::string::npos;
    if (outputs.at(path) != bytes && !keepsSlots) return path + " differs";
  }
  // Only a failure may keep what a clean build does not make.
  if (test.report.failed == 0 && outputs != clean.outputs())
    return "stale: " + join(test.outputPaths(), " ");
  return test.disk.status("out/.kiln/kiln-temporary-files") ? "temporary files are left" : "";
}

std::string buildAndCompare(TestProject& test) {
  test.build();
  return compareWithClean(test);
}

}  // namespace kiln::pipeline
