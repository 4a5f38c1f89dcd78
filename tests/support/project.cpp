#include "tests/support/project.hpp"

#include "tests/support/memory_services.hpp"

namespace kiln::pipeline {

TestProject::TestProject(const std::string& manifestFields, const Files& files) {
  for (const auto& [path, bytes] : files) disk.put("game/" + path, bytes);
  setManifest(manifestFields);
}

void TestProject::setManifest(const std::string& fields) {
  disk.put("game/AssetsToBuild.lua", "return { " + fields + " }");
}

std::string TestProject::build() {
  ran.clear();
  reasons.clear();
  report = pipeline::build(project, MemoryServices(*this).all);
  return rendered(report.diagnostics);
}

void TestProject::settle() {
  for (int round = 0; round < 2; ++round) {
    disk.clock += 100'000'000;
    build();
  }
}

TestProject TestProject::freshCopy() const {
  TestProject copy = *this;
  copy.disk.before = [](auto, auto&) {};
  copy.disk.removeTree(project.outputFolder);
  copy.rows.clear();
  copy.cache = nullptr;
  return copy;
}

Files TestProject::outputs() const {
  Files files = disk.filesIn(project.outputFolder);
  std::erase_if(files,
                [](const auto& file) { return file.first.find(".kiln") != std::string::npos; });
  return files;
}

Words TestProject::outputPaths() const {
  Words paths;
  for (const auto& [path, bytes] : outputs()) paths.push_back(path);
  return paths;
}

}  // namespace kiln::pipeline
