// Kiln replaces or removes only what it made. Every write and removal of a file that a user could
// own goes through this folder, which knows a file to be Kiln's in one of three ways:
//
//   by the build's state   a built file below OUT/TARGET/data (target_folder.hpp)
//   by its contents        a pack, a report, a header, a native asset and so on (this file)
//   by a receipt           a cooked file whose contents could be anybody's (this file)
//
// The other files in this folder follow a build's results: publisher.hpp puts them in place through
// output_folder.hpp, stale_files.hpp removes those that nothing asks for, and reload_notice.hpp
// tells running games.
#pragma once

#include <functional>

#include "pipeline/base/files/disk.hpp"

namespace kiln::pipeline {

// A kind of file that Kiln writes, and how to tell one by its contents.
struct OwnKind {
  std::string_view name;  // The name has its article, as in "a pack".
  std::function<bool(std::string_view contents)> recognises;
  std::size_t bytesNeeded = 0;  // Unless this is 0, `recognises` gets only the file's start.
};

extern const OwnKind packKind;
extern const OwnKind reportKind;

// Refuses to replace a user's file. `what` is what Kiln would have written there.
[[noreturn]] void failNotOwn(std::string_view path, std::string_view what);

// These three are for paths that Kiln chooses. It makes no links, so a link is never its own.
bool isOwnFile(const std::string& path, const OwnKind& kind, Disk& disk);
// Fails if anything but such a file is at the path.
void requireReplaceable(const std::string& path, const OwnKind& kind, Disk& disk);
// Returns whether there was such a file.
bool removeOwnFile(const std::string& path, const OwnKind& kind, Disk& disk);

// A path that the user has given on the command line. It may be a link, which is followed; a
// device such as /dev/stdout; or an empty file, as mktemp leaves one.
class NamedOutput {
 public:
  // Fails if writing `bytes` would lose anything that Kiln did not write.
  // If `copiedFile` is given, the output is a copy of that file, of any size, in place of `bytes`.
  NamedOutput(const std::string& path, std::string_view bytes, const OwnKind& kind,
              std::string copiedFile = {});

  bool isUnchanged() const { return isUnchanged_; }
  // Writes the file whole or not at all, and makes its folder. If `kind` would not recognise the
  // bytes, their hash goes into a receipt beside the file, named .NAME.kiln.
  void write() const;

 private:
  std::string path_;
  std::string_view bytes_;
  std::string copiedFile_;
  std::string receipt_;  // The receipt's text, which is empty if the bytes need none.
  bool isDevice_ = false;
  bool isUnchanged_ = false;
};

}  // namespace kiln::pipeline
