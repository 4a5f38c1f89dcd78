#include "tests/support/project.hpp"

#include "pipeline/builders/built_in_types.hpp"

namespace kiln::pipeline {

TestProject::TestProject(const std::string& manifestFields, const Files& files) {
  for (const auto& [path, bytes] : files) disk.put("game/" + path, bytes);
  setManifest(manifestFields);
}

void TestProject::setManifest(const std::string& fields) {
  disk.put("game/AssetsToBuild.lua", "return { " + fields + " }");
}

std::string TestProject::build() {
  try {
    report = pipeline::build(project, builtInTypes(), disk);
  } catch (const Failure& failure) {
    report = {.diagnostics = {failure.diagnostic}};
  }
  return rendered(report.diagnostics);
}

Files TestProject::outputs() const {
  Files files = disk.filesIn(project.outputFolder);
  std::erase_if(files, [](const auto& file) { return file.first.starts_with(".kiln/"); });
  return files;
}

Words TestProject::outputPaths() const {
  Words paths;
  for (const auto& [path, bytes] : outputs()) paths.push_back(path);
  return paths;
}

}  // namespace kiln::pipeline
