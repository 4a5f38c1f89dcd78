#include "pipeline/builders/model/import/side_files.hpp"

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/path.hpp"

namespace kiln::pipeline {

std::optional<SourceFile> findSideFile(const Source& owner, std::string_view written,
                                       bool readContents, const Location& where, Context& context) {
  const std::string path = withForwardSlashes(written);
  for (std::string_view ending = path;; ending.remove_prefix(ending.find('/') + 1)) {
    const auto inRoots = tryAssetPath(joinPath(folderOf(owner.path), ending));
    if (auto file =
            inRoots ? context.lookUp({*inRoots, owner.root}, readContents, where) : std::nullopt)
      return file;
    if (ending.find('/') == std::string_view::npos) return std::nullopt;
  }
}

std::string_view sideFileHint(const Source& owner, std::string_view written) {
  const std::string path = withForwardSlashes(written);
  const bool leavesRoots =
      path.starts_with("../") && !tryAssetPath(joinPath(folderOf(owner.path), path));
  return leavesRoots ? "; that path leads out of the roots, which --root can widen"
                     : encodingHint(path);
}

std::string_view encodingHint(std::string_view name) {
  return isUtf8(name) ? "" : "; the name is not UTF-8, so Kiln cannot tell which letters it means";
}

}  // namespace kiln::pipeline
