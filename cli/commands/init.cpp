#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/reference/annotations.hpp"
#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/manifest/manifest.hpp"
#include "pipeline/engine/output/ownership.hpp"

namespace kiln::pipeline {
extern const std::string_view starterManifest;
extern const std::string_view starterEffect;
extern const std::string_view starterMesh;
extern const std::string_view starterVertexShader;
extern const std::string_view starterFragmentShader;
}  // namespace kiln::pipeline

namespace kiln::cli {
namespace {

constexpr std::string_view serverSettings = R"({
  "runtime.version": "Lua 5.4",
  "workspace.library": [".luals"]
}
)";

constexpr std::string_view editorSettings = R"({
  "files.associations": { "*.mesh": "lua", "*.effect": "lua", "*.material": "lua" }
}
)";

// In any letter case, and a link counts even if it leads nowhere.
bool isTaken(const std::string& path) {
  return std::ranges::any_of(
      systemDisk().list(std::string(folderOf(path))),
      [&](const FolderEntry& entry) { return isSameName(entry.name, fileNameOf(path)); });
}

// It is written only where nothing is, so it needs no receipt.
const OwnKind starterKind{"a file", [](std::string_view /*contents*/) { return true; }};

ExitStatus init(const std::string& folder) {
  const std::string annotations = luaAnnotations();
  std::vector<std::pair<std::string_view, std::string_view>> files{
      {".luarc.json", serverSettings},
      {".luals/kiln.lua", annotations},
      {".vscode/settings.json", editorSettings}};
  const bool isNew = !isTaken(joinPath(folder, manifestName));
  if (isNew) {
    files.insert(files.end(), {{".gitignore", "/built/\n"},
                               {"Effects/spin.effect", starterEffect},
                               {"Meshes/pyramid.mesh", starterMesh},
                               {"Shaders/spin.vert", starterVertexShader},
                               {"Shaders/spin.frag", starterFragmentShader},
                               {manifestName, starterManifest}});
  }
  for (const auto& [name, text] : files) {
    const std::string path = joinPath(folder, name);
    const bool keeps = isTaken(path);
    if (!keeps) NamedOutput(path, text, starterKind).write();
    print(stdout, fmt::format("{} {}\n", keeps ? "kept " : "wrote", printable(path)));
  }
  print(stdout, isNew ? "`kiln build` in that folder cooks it\n"
                      : "there is a project already, so it gets only what an editor needs\n");
  return ExitStatus::Success;
}

}  // namespace

Command initCommand() {
  const auto folder = std::make_shared<std::string>();
  return {"init",
          "Write a small project, with annotations for an editor; overwrite nothing",
          {{"DIR", folder.get(), "", "By default the current folder"}},
          [folder] { return init(*folder); }};
}

}  // namespace kiln::cli
