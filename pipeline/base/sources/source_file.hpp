#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/base/contents.hpp"
#include "pipeline/base/diagnostic.hpp"

namespace kiln::pipeline {

// A file that was found below a root.
struct Source {
  std::string path;         // The path below its root, spelt as on the disk.
  std::string projectPath;  // The path from the project's folder.
  std::string root;

  Location start() const { return {projectPath, 1, 1}; }
};

struct SourceFile : Source {
  Contents contents;
};

// A checkout without Git LFS has a few lines of text in place of each large file. This fails if the
// contents are those.
inline constexpr std::size_t longestLfsPointer = 1024;
void requireNoLfsPointer(std::string_view contents, const std::string& path);

// Makes a file's contents plain UTF-8, where they start with the byte-order mark of that or of
// UTF-16.
SourceFile asTextFile(SourceFile file);

// Turns offsets into lines and back. A line ends at LF, CR LF or CR. It reads the file only as far
// as it is asked.
class LineIndex {
 public:
  explicit LineIndex(const SourceFile& file) : file_(file) {}

  Location locate(std::size_t offset) const;
  // The first `word` on that line, or else the line's first visible character.
  Location locateOnLine(std::uint32_t line, std::string_view word = {}) const;

 private:
  // False at the end of the file.
  bool findNextLine() const;

  const SourceFile& file_;
  mutable std::vector<std::uint32_t> starts_{0};
  mutable std::size_t scanned_ = 0;
};

}  // namespace kiln::pipeline
