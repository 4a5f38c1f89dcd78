#include <atomic>
#include <mutex>
#include <random>

#include <fmt/format.h>

#include "pipeline/base/files/disk.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/sources/source_tree.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/engine/cache/cache_store.hpp"

namespace kiln::pipeline {
namespace {

// Many machines may write at once, and one may trim meanwhile, so it needs no lock and expects no
// file to stay.
class FolderStore final : public CacheStore {
 public:
  FolderStore(std::string folder, bool isReadOnly)
      : folder_(std::move(folder)), isReadOnly_(isReadOnly) {}

  std::string place() const override { return folder_; }

  std::optional<std::string> get(const std::string& name, std::size_t mostBytes) override {
    const std::string path = joinPath(folder_, name);
    const auto status = disk_.status(path);
    if (!status || status->kind != FileKind::File || status->stamp.size > mostBytes)
      return std::nullopt;
    try {
      if (!isReadOnly_) touchFile(path);  // What is used is trimmed last.
      return std::string(disk_.read(path));
    } catch (const Failure&) {
      if (disk_.status(path)) throw;
      return std::nullopt;
    }
  }

  void put(const std::string& name, std::string_view bytes) override {
    std::call_once(tagged_, [&] { tagFolders(); });
    const std::string path = joinPath(folder_, name);
    disk_.makeFolders(std::string(folderOf(path)));
    disk_.replace(path, fmt::format("{}.{:x}.tmp", path, nextName_++), bytes);
  }

 private:
  // A tag hides a folder from globs and backups, so only one that the cache starts gets it.
  void tagFolders() {
    for (const std::string_view name : {contentsFolder, entriesFolder}) {
      const std::string tag = joinPath(joinPath(folder_, name), cacheTagName);
      try {
        disk_.makeFolders(std::string(folderOf(tag)));
        if (disk_.list(std::string(folderOf(tag))).empty())
          disk_.write(tag, "Signature: 8a477f597d28d172789f06886806bc55\n");
      } catch (const Failure&) {
        // So will the write that follows, which is reported.
      }
    }
  }

  std::once_flag tagged_;
  Disk& disk_ = systemDisk();
  std::string folder_;
  bool isReadOnly_;
  std::atomic<std::uint64_t> nextName_ = std::uint64_t{std::random_device()()} << 32;
};

}  // namespace

std::unique_ptr<CacheStore> openFolderStore(std::string folder, bool isReadOnly) {
  return std::make_unique<FolderStore>(std::move(folder), isReadOnly);
}

}  // namespace kiln::pipeline
