#pragma once

// Files on the real disk that are too large to hold in memory.

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace kiln::pipeline {

class OpenFile;

// Returns the file's size.
std::uint64_t readInPieces(const std::string& path,
                           const std::function<void(std::string_view)>& take);

class LargeFileWriter {
 public:
  enum class Start { Empty, WithContents };

  // Makes the file if it is not there.
  explicit LargeFileWriter(const std::string& path, Start start = Start::Empty);
  LargeFileWriter(const LargeFileWriter&) = delete;
  LargeFileWriter& operator=(const LargeFileWriter&) = delete;
  ~LargeFileWriter();

  std::uint64_t size() const { return size_; }
  void append(std::string_view bytes) { writeAt(size_, bytes); }
  void writeAt(std::uint64_t offset, std::string_view bytes);
  // Returns how many bytes there were.
  std::size_t readAt(std::uint64_t offset, std::span<char> room) const;
  void shorten(std::uint64_t size);
  void close();

 private:
  std::string path_;
  std::unique_ptr<OpenFile> file_;
  std::uint64_t size_ = 0;
};

}  // namespace kiln::pipeline
