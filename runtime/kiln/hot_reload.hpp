#pragma once

#include <string>
#include <vector>

#include "kiln/container.hpp"
#include "kiln/file.hpp"

namespace kiln {

// Each build ends by leaving a notice of all of a target's files, which it takes away before it
// changes any. So a game that looks late, or a build that is killed, loses nothing.
struct NoticeRecord {
  std::uint64_t contents;  // A hash.
  std::uint32_t path;      // Its offset in the section namesTag.
  std::uint32_t isHeld;    // 1 while it, or a file that it must fit, has failed.
};
inline constexpr Tag noticeTag{'F', 'I', 'L', 'E'};  // NoticeRecords.

// From the output folder.
inline std::string noticePathOf(Target target) {
  return std::string(".kiln/") + nameOf(target) + ".notice";
}

struct NoticeView {
  std::uint32_t recordCount = 0;
  Section records;
  Section names;

  std::string_view path(std::size_t number) const { return names.textAt(record(number).path); }
  NoticeRecord record(std::size_t number) const { return records.record<NoticeRecord>(number); }
};

Result<NoticeView> viewNotice(Bytes file, Target target);

// Tells a running game which of its assets a build has changed. Where there are no builds, as on a
// player's machine, it never has anything to say.
class HotReload {
 public:
  // `installFolder` is OUT/TARGET, or has a link to its data/. Make this before the first asset is
  // loaded.
  HotReload(const std::string& installFolder, Target target);

  // Call it once a frame; it never waits. Returns the run-time paths of the files that are new or
  // different, in order. It has none while a build is under way, and holds back those that belong
  // with an asset that has failed, such as the other shader of an effect, and names
  // them all when that is mended.
  std::vector<std::string> poll();

  // Call it after loading those, and before using them. False if another build began meanwhile:
  // drop what was loaded, and a later poll will name it again.
  [[nodiscard]] bool confirm();

 private:
  using Notice = std::optional<Loaded<NoticeView>>;

  std::string path_;
  Target target_;
  Notice known_;
  Notice before_;  // What was known before the last poll that found news.
};

}  // namespace kiln
