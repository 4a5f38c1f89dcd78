#include "pipeline/builders/model/import/side_files.hpp"

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/path.hpp"

namespace kiln::pipeline {

std::optional<SourceFile> findSideFile(const Source& owner, std::string_view written,
                                       bool readContents, const Location& where, Context& context) {
  const std::string path = withForwardSlashes(written);
  for (const std::string_view relative : {std::string_view(path), fileNameOf(path)}) {
    const auto inRoots = tryAssetPath(joinPath(folderOf(owner.path), relative));
    if (auto file =
            inRoots ? context.lookUp({*inRoots, owner.root}, readContents, where) : std::nullopt)
      return file;
  }
  return std::nullopt;
}

std::string_view encodingHint(std::string_view name) {
  return isUtf8(name) ? "" : "; the name is not UTF-8, so Kiln cannot tell which letters it means";
}

}  // namespace kiln::pipeline
