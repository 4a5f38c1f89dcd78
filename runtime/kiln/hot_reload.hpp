#pragma once

#include <map>
#include <string>
#include <vector>

#include "kiln/container.hpp"
#include "kiln/file.hpp"

namespace kiln {

// Each build ends by leaving a notice of all of a target's files, which it takes away before it
// changes any. So a game that looks late, or a build that is killed, loses nothing.
struct NoticeRecord {
  std::uint64_t contents;  // A hash.
  std::uint32_t path;      // The path's offset in the section namesTag.
  std::uint32_t isHeld;    // 1 while it, or a file that it must fit, has failed.
};
inline constexpr Tag noticeTag{'F', 'I', 'L', 'E'};  // NoticeRecords.

// Only while some file is held: a u64 for each record, the hash of what is on the disk. A held
// record's own hash is that of the bytes which games were last told of.
inline constexpr Tag onDiskTag{'D', 'I', 'S', 'K'};

// Returns the path of a target's notice, from the output folder.
inline std::string noticePathOf(Target target) {
  return std::string(".kiln/") + nameOf(target) + ".notice";
}

struct NoticeView {
  std::uint32_t recordCount = 0;
  Section records;
  Section names;
  Section onDisk;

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
  // with an asset that has failed, such as the other shader of an effect. Once that is mended, it
  // names those that differ from what the game has.
  std::vector<std::string> poll();

  // Call it after loading those, and before using them. False if another build began meanwhile:
  // drop what was loaded, and a later poll will name it again.
  [[nodiscard]] bool confirm();

 private:
  // What the game has loaded.
  struct Knowledge {
    std::optional<Loaded<NoticeView>> notice;
    // The hashes of the files that the notice holds back. One that is not here is unknown.
    std::map<std::string, std::uint64_t, std::less<>> held;
  };

  std::string path_;
  Target target_;
  Knowledge known_;
  Knowledge before_;      // What was known before the last poll that found news.
  bool hasNews_ = false;  // Whether that poll was the latest, and has not been confirmed.
};

}  // namespace kiln
