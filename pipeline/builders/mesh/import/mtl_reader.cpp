#include "pipeline/builders/mesh/import/mtl_reader.hpp"

#include <fmt/core.h>

#include "pipeline/base/path.hpp"
#include "pipeline/base/text.hpp"
#include "pipeline/builders/mesh/mesh_settings.hpp"

namespace kiln::pipeline {
namespace {

std::optional<SourceFile> findLibrary(const SourceFile& model, std::string_view name,
                                      const Location& where, Context& context) {
  const std::string path = withForwardSlashes(name);
  // An exporter may write a path of its own machine.
  return context.tryReadBeside(
      model, tryAssetPath(joinPath(folderOf(model.path), path)) ? path : fileNameOf(path), where);
}

}  // namespace

void readMaterialLibraries(const SourceFile& model, std::string_view names, const Location& where,
                           Context& context) {
  // Spaces part the names, but exporters also write one name with spaces in it.
  if (names.empty() || findLibrary(model, names, where, context)) return;
  bool foundAll = true;
  for (const std::string_view name : split(names, ' '))
    foundAll &= name.empty() || findLibrary(model, name, where, context);
  if (!foundAll)
    context.report(
        missingSideFileWarning.at(where, fmt::format("cannot find '{}' beside the model", names)));
}

}  // namespace kiln::pipeline
