#include "kiln/hot_reload.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "kiln/file_handle.hpp"

namespace kiln {
namespace {

// Nothing if there is no notice.
std::optional<std::uint64_t> checksumAt(const std::string& path) {
  const FileHandle file(path.c_str());
  if (!file.isOpen()) return std::nullopt;
  FileHeader header{};
  const auto size = file.read(reinterpret_cast<std::byte*>(&header), sizeof(header));
  return size && *size == sizeof(header) ? std::optional(header.checksum) : std::nullopt;
}

std::uint64_t checksumIn(const File& file) { return recordAt<FileHeader>(file.bytes()).checksum; }

std::vector<std::string> changesBetween(const NoticeView& before, const NoticeView& after) {
  // Most builds leave the files in their order.
  const auto isInPlace = [&](std::size_t number) {
    return number < std::min(before.recordCount, after.recordCount) &&
           before.path(number) == after.path(number);
  };
  std::unordered_map<std::string_view, std::size_t> moved;
  for (std::size_t number = 0; number < before.recordCount; ++number) {
    if (!isInPlace(number)) moved.emplace(before.path(number), number);
  }
  const auto isKnown = [&](std::size_t number) {
    const auto other = isInPlace(number) ? moved.end() : moved.find(after.path(number));
    if (other == moved.end() && !isInPlace(number)) return false;
    const NoticeRecord old = before.record(other == moved.end() ? number : other->second);
    return old.isHeld == 0 && old.contents == after.record(number).contents;
  };
  std::vector<std::string> paths;
  for (std::size_t number = 0; number < after.recordCount; ++number) {
    if (after.record(number).isHeld == 0 && !isKnown(number))
      paths.emplace_back(after.path(number));
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace

Result<NoticeView> viewNotice(Bytes file, Target target) {
  const auto container = openContainer(file, Kind::Notice, target);
  if (!container) return container.error();
  const Section records = container->find(noticeTag);
  const NoticeView notice{records.count, records, container->find(namesTag)};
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
  if (auto notice = load(path_.c_str(), viewNotice, target_)) known_ = std::move(*notice);
}

std::vector<std::string> HotReload::poll() {
  const auto checksum = checksumAt(path_);
  if (!checksum || (known_ && checksum == checksumIn(known_->file))) return {};
  auto notice = load(path_.c_str(), viewNotice, target_);
  if (!notice) return {};
  before_ = std::exchange(known_, std::move(*notice));
  return changesBetween(before_ ? before_->view() : NoticeView(), *known_);
}

bool HotReload::confirm() {
  if (known_ && checksumAt(path_) == checksumIn(known_->file)) return true;
  known_ = std::exchange(before_, {});
  return false;
}

}  // namespace kiln
