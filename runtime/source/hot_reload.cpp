#include "kiln/hot_reload.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "kiln/internal/file_handle.hpp"

namespace kiln {
namespace {

// Nothing if there is no notice.
std::optional<std::uint64_t> checksumAt(const std::string& path) {
  const FileHandle file(path.c_str());
  if (!file.isOpen()) return std::nullopt;
  FileHeader header{};
  const auto size = file.read(0, reinterpret_cast<std::byte*>(&header), sizeof(header));
  return size && *size == sizeof(header) ? std::optional(header.checksum) : std::nullopt;
}

std::uint64_t checksumIn(const File& file) { return recordAt<FileHeader>(file.bytes()).checksum; }

// Finds the records of one notice in another. Most builds leave the files in their order.
class RecordFinder {
 public:
  RecordFinder(const NoticeView& before, const NoticeView& after) : before_(before), after_(after) {
    for (std::size_t number = 0; number < before.recordCount; ++number) {
      if (!isInPlace(number)) moved_.emplace(before.path(number), number);
    }
  }

  std::optional<NoticeRecord> earlierRecordOf(std::size_t number) const {
    if (isInPlace(number)) return before_.record(number);
    const auto other = moved_.find(after_.path(number));
    return other == moved_.end() ? std::nullopt : std::optional(before_.record(other->second));
  }

 private:
  bool isInPlace(std::size_t number) const {
    return number < std::min(before_.recordCount, after_.recordCount) &&
           before_.path(number) == after_.path(number);
  }

  NoticeView before_;
  NoticeView after_;
  std::unordered_map<std::string_view, std::size_t> moved_;
};

}  // namespace

Result<NoticeView> viewNotice(Bytes file, Target target) {
  const auto container = openContainer(file, Kind::Notice, target);
  if (!container) return container.error();
  const Section records = container->find(noticeTag);
  const NoticeView notice{records.count, records, container->find(namesTag),
                          container->find(onDiskTag)};
  for (std::size_t number = 0; number < notice.recordCount; ++number) {
    if (!notice.records.holds<NoticeRecord>() ||
        !notice.names.hasTextAt(notice.record(number).path))
      return malformed("a file has no path");
  }
  return notice;
}

HotReload::HotReload(const std::string& installFolder, Target target)
    : path_((installFolder.empty() ? "." : installFolder) + "/data/../../" + noticePathOf(target)),
      target_(target) {
  auto notice = load(path_.c_str(), viewNotice, target_);
  if (!notice) return;
  const NoticeView& view = known_.notice.emplace(std::move(*notice)).view();
  // The game is about to load what is on the disk, held or not.
  if (view.onDisk.count != view.recordCount || !view.onDisk.holds<std::uint64_t>()) return;
  for (std::size_t number = 0; number < view.recordCount; ++number) {
    if (view.record(number).isHeld != 0)
      known_.held.emplace(view.path(number), view.onDisk.record<std::uint64_t>(number));
  }
}

std::vector<std::string> HotReload::poll() {
  hasNews_ = false;
  const auto checksum = checksumAt(path_);
  if (!checksum || (known_.notice && checksum == checksumIn(known_.notice->file))) return {};
  auto notice = load(path_.c_str(), viewNotice, target_);
  if (!notice) return {};
  before_ = std::exchange(known_, {std::move(*notice), {}});
  hasNews_ = true;

  const NoticeView& now = known_.notice->view();
  const RecordFinder finder(before_.notice ? before_.notice->view() : NoticeView(), now);
  const auto loadedHashOf = [&](std::size_t number) -> std::optional<std::uint64_t> {
    const auto earlier = finder.earlierRecordOf(number);
    if (earlier && earlier->isHeld == 0) return earlier->contents;
    const auto held = before_.held.find(now.path(number));
    return held == before_.held.end() ? std::nullopt : std::optional(held->second);
  };
  std::vector<std::string> paths;
  for (std::size_t number = 0; number < now.recordCount; ++number) {
    const auto loaded = loadedHashOf(number);
    if (now.record(number).isHeld == 0) {
      if (loaded != now.record(number).contents) paths.emplace_back(now.path(number));
    } else if (loaded) {
      known_.held.emplace(now.path(number), *loaded);
    }
  }
  std::ranges::sort(paths);
  return paths;
}

bool HotReload::confirm() {
  if (!std::exchange(hasNews_, false) || checksumAt(path_) == checksumIn(known_.notice->file))
    return true;
  known_ = std::exchange(before_, {});
  return false;
}

}  // namespace kiln
