#include "tests/support/cook.hpp"

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/shared_library.hpp"
#include "pipeline/builders/built_in_types.hpp"
#include "pipeline/engine/manifest/warning_policy.hpp"

namespace kiln::pipeline {

Cooked cook(std::string_view type, const std::string& text, const Words& settings,
            const Files& others) {
  Files files = others;
  files["a"] = text;
  return cookFile(type, "a", settings, files);
}

Cooked cookFile(std::string_view type, const std::string& path, const Words& settings,
                const Files& files) {
  MemoryDisk disk(files);
  SourceTree tree(disk, "", {"", "engine"});
  const AssetType& builder = *findAssetType(builtInTypes(), type);
  Job job{std::string(builder.name), path};
  for (const std::string& word : settings) {
    if (splitPair(word).first == "target") {
      job.target = targetNamed(splitPair(word).second);
    } else {
      applyAssignment(job.settings, builder.settings, word, type);
    }
  }
  JobResult result = runJob(builder, job, Context(tree));
  applyWarningPolicy({}, result.record.diagnostics);
  const bool isCooked = result.bytes && !hasErrors(result.record.diagnostics);
  return {isCooked ? *result.bytes : "", rendered(result.record.diagnostics),
          std::move(result.record)};
}

const Files& hlslCompiler() {
  static const std::string path =
      joinPath(libraryFolders().front(), libraryFileName("vkd3d-shader", 1));
  static const Files files{{path, std::string(systemDisk().read(path))}};
  return files;
}

std::string rendered(std::span<const Diagnostic> diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += render(diagnostic, "");
  return text;
}

}  // namespace kiln::pipeline
