#include "pipeline/engine/cache/trim.hpp"

#include <algorithm>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/engine/cache/cache_store.hpp"

namespace kiln::pipeline {
namespace {

// "ab/ab...", and perhaps the ending of a temporary file.
bool isCacheName(std::string_view path) {
  constexpr std::size_t digitCount = 2 * sizeof(Digest);
  const std::string_view name = fileNameOf(path);
  const std::size_t end = std::min(name.find_first_not_of("0123456789abcdef"), name.size());
  return end == digitCount && folderOf(path) == name.substr(0, 2) &&
         (name.size() == end || (name[end] == '.' && name.ends_with(".tmp")));
}

}  // namespace

Trimmed trimCache(const std::string& folder, std::optional<std::uint64_t> mostBytes, Disk& disk) {
  std::vector<std::pair<FileStamp, std::string>> files;
  Trimmed result;
  for (const std::string_view kind : {contentsFolder, entriesFolder}) {
    const std::string top = joinPath(folder, kind);
    for (const std::string& name : disk.filesBelow(top)) {
      const auto status = isCacheName(name) ? disk.status(joinPath(top, name)) : std::nullopt;
      if (!status) continue;
      files.emplace_back(status->stamp, joinPath(top, name));
      result.kept.bytes += status->stamp.size;
    }
  }
  std::ranges::stable_sort(files, {}, [](const auto& file) { return file.first.modified; });
  for (const auto& [stamp, path] : files) {
    if (!mostBytes || (result.kept.bytes <= *mostBytes && *mostBytes > 0)) break;
    disk.removeFile(path);
    result.kept.bytes -= stamp.size;
    result.removed.bytes += stamp.size;
    ++result.removed.fileCount;
  }
  result.kept.fileCount = files.size() - result.removed.fileCount;
  return result;
}

}  // namespace kiln::pipeline
