#include "pipeline/base/files/large_file.hpp"

#include "pipeline/base/files/open_file.hpp"

namespace kiln::pipeline {

std::uint64_t readInPieces(const std::string& path,
                           const std::function<void(std::string_view)>& take) {
  constexpr std::size_t pieceSize = 1 << 18;
  const OpenFile file(path, UV_FS_O_RDONLY, "read");
  const auto piece = std::make_unique_for_overwrite<char[]>(pieceSize);
  std::uint64_t size = 0;
  for (std::size_t count = pieceSize; count == pieceSize; size += count) {
    count = file.transfer(uv_fs_read, piece.get(), pieceSize);
    take({piece.get(), count});
  }
  return size;
}

LargeFileWriter::LargeFileWriter(const std::string& path, Start start)
    : path_(path),
      file_(std::make_unique<OpenFile>(
          path, UV_FS_O_RDWR | UV_FS_O_CREAT | (start == Start::Empty ? UV_FS_O_TRUNC : 0),
          "write")),
      size_(file_->status().st_size) {}

LargeFileWriter::~LargeFileWriter() = default;

void LargeFileWriter::writeAt(std::uint64_t offset, std::string_view bytes) {
  if (file_->transfer(uv_fs_write, bytes.data(), bytes.size(), static_cast<std::int64_t>(offset)) !=
      bytes.size())
    fail({}, fmt::format("cannot write all of '{}'", path_));
  size_ = std::max(size_, offset + bytes.size());
}

std::size_t LargeFileWriter::readAt(std::uint64_t offset, std::span<char> room) const {
  return file_->transfer(uv_fs_read, room.data(), room.size(), static_cast<std::int64_t>(offset));
}

void LargeFileWriter::shorten(std::uint64_t size) {
  FileCall(uv_fs_ftruncate, file_->descriptor(), static_cast<std::int64_t>(size))
      .orFail("write", path_);
  size_ = size;
}

void LargeFileWriter::close() { file_->close(); }

}  // namespace kiln::pipeline
