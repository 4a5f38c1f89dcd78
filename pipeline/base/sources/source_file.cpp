#include "pipeline/base/sources/source_file.hpp"

#include <algorithm>
#include <filesystem>

#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {

namespace {

std::string fromUtf16(const SourceFile& file) try {
  const std::string_view bytes = file.contents;
  const std::size_t high = bytes[0] == '\xFF';
  std::u16string units;
  for (std::size_t at = 0; at < bytes.size(); at += 2)
    units += static_cast<char16_t>(bytes.at(at + high) << 8 | (bytes.at(at + 1 - high) & 0xFF));
  const std::u8string text = std::filesystem::path(units).u8string();
  return {text.begin(), text.end()};
} catch (const std::exception&) {
  fail(file.start(), "the file starts as UTF-16, but is not", "save it as UTF-8");
}

}  // namespace

// By the specification a pointer is under 1,024 bytes, and starts with its version.
void requireNoLfsPointer(std::string_view contents, const std::string& path) {
  if (contents.size() >= longestLfsPointer) return;
  if (contents.starts_with("\xEF\xBB\xBF")) contents.remove_prefix(3);
  if (!contents.starts_with("version https://git-lfs.github.com/spec/") &&
      !contents.starts_with("version https://hawser.github.com/spec/"))
    return;
  fail({path, 1, 1}, "this is a Git LFS pointer, and not the file that it stands for",
       "install Git LFS, and run `git lfs pull`");
}

SourceFile asTextFile(SourceFile file) {
  Contents& text = file.contents;
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) text = fromUtf16(file);
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  return file;
}

bool LineIndex::findNextLine() const {
  const std::string_view text = file_.contents;
  while (scanned_ < text.size()) {
    const char c = text[scanned_++];
    if (c != '\n' && (c != '\r' || text.substr(scanned_, 1) == "\n")) continue;
    starts_.push_back(static_cast<std::uint32_t>(scanned_));
    return true;
  }
  return false;
}

Location LineIndex::locate(std::size_t offset) const {
  while (starts_.back() <= offset && findNextLine()) continue;
  const auto after = std::ranges::upper_bound(starts_, offset);
  return {file_.projectPath, static_cast<std::uint32_t>(after - starts_.begin()),
          static_cast<std::uint32_t>(offset - *(after - 1) + 1)};
}

Location LineIndex::locateOnLine(std::uint32_t line, std::string_view word) const {
  while (starts_.size() <= line && findNextLine()) continue;
  if (line == 0 || line > starts_.size()) return {file_.projectPath, std::max(line, 1U), 1};
  const std::size_t start = starts_[line - 1];
  const std::size_t end = line < starts_.size() ? starts_[line] : file_.contents.size();
  const std::string_view text = file_.contents.substr(start, end - start);
  std::size_t at = word.empty() ? std::string_view::npos : findWord(text, word);
  if (at == std::string_view::npos) at = text.find_first_not_of(" \t");
  return locate(at == std::string_view::npos ? start : start + at);
}

}  // namespace kiln::pipeline
