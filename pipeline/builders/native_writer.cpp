#include "pipeline/builders/native_writer.hpp"

#include "kiln/container.hpp"
#include "pipeline/base/system/memory.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {

char* appendRoom(std::string& bytes, std::size_t size) {
  bytes.resize(bytes.size() + size);
  return bytes.data() + bytes.size() - size;
}

NativeWriter::NativeWriter(Kind kind, Target target, std::size_t payloadSize)
    : header_{fileMagic, formatVersion, kind, target} {
  constexpr std::size_t roomForHeaders = 512;
  reserveLarge(bytes_, payloadSize + roomForHeaders);
  appendRecord(bytes_, header_);
}

char* NativeWriter::addSection(Tag tag, std::size_t count, std::size_t recordSize) {
  appendRecord(bytes_, SectionHeader{tag, static_cast<std::uint32_t>(count),
                                     static_cast<std::uint32_t>(recordSize)});
  return appendRoom(bytes_, paddedSize(count * recordSize));
}

void NativeWriter::addText(Tag tag, std::string_view text) {
  text.copy(addSection(tag, text.size() + 1, 1), text.size());
}

std::uint32_t NativeWriter::addName(std::string_view name) {
  const auto offset = static_cast<std::uint32_t>(names_.size());
  names_.append(name).push_back('\0');
  return offset;
}

std::string NativeWriter::finish() && {
  if (!names_.empty()) addRecords<char>(namesTag, names_);
  header_.fileSize = bytes_.size();
  header_.checksum = checksumOf(bytesOf(bytes_));
  std::memcpy(bytes_.data(), &header_, sizeof(header_));
  return std::move(bytes_);
}

void setTargetOfNativeFile(std::string& bytes, Target target) {
  FileHeader header;
  std::memcpy(&header, bytes.data(), sizeof(header));
  header.target = target;
  std::memcpy(bytes.data(), &header, sizeof(header));
  header.checksum = checksumOf(bytesOf(bytes));
  std::memcpy(bytes.data(), &header, sizeof(header));
}

}  // namespace kiln::pipeline
