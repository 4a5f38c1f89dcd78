#include "cli/printing/header_file.hpp"

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/output/ownership.hpp"

namespace kiln::cli {
namespace {

const OwnKind headerKind{"a header",
                         [](std::string_view text) { return text.starts_with(headerMark); }};

std::vector<BuiltAsset> assetsOf(const LoadedProject& project) {
  std::vector<BuiltAsset> assets;
  for (const Task& task : project.plan->tasks()) {
    if (!task.makesFile) continue;
    assets.push_back({task.type, task.job.target, outputPathOf(*task.type, task.job),
                      project.state.summaryOf(task.key, false),
                      project.plan->locationOf(task.asker), task.job.kind.empty()});
  }
  return assets;
}

}  // namespace

std::vector<Parameter> HeaderFlags::parameters() {
  return {{"--header", &path, "FILE", "Write the assets' paths and uniform blocks as source code"},
          {"--header-language", &languageName, "LANGUAGE",
           "Of that header: c++, which is the default, or c"}};
}

std::optional<HeaderFile> HeaderFlags::file() const {
  if (!languageName.empty() && path.empty())
    throw WrongCall(
        errorAt({}, "--header-language has no header to apply to", "add --header FILE"));
  if (path.empty()) return std::nullopt;
  const std::string name = lowerCase(languageName);
  if (name.empty() || isOneOf(name, "c++ cpp cxx")) return HeaderFile{path, HeaderLanguage::Cpp};
  if (name == "c") return HeaderFile{path, HeaderLanguage::C};
  throw WrongCall(
      errorAt({}, fmt::format("--header-language cannot be '{}'", languageName), "give c or c++"));
}

void HeaderFile::write(const LoadedProject& project) const {
  const std::string text = headerFor(assetsOf(project), language);
  if (const NamedOutput file(path, text, headerKind); !file.isUnchanged()) file.write();
}

}  // namespace kiln::cli
