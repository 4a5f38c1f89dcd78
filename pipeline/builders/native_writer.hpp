#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "kiln/format.hpp"

namespace kiln::pipeline {

template <typename Record>
void appendRecord(std::string& bytes, const Record& record) {
  bytes.append(reinterpret_cast<const char*>(&record), sizeof(Record));
}

// Makes room at the end, filled with zeros. The pointer lasts until `bytes` grows again.
char* appendRoom(std::string& bytes, std::size_t size);

// Builds a whole native file in memory.
class NativeWriter {
 public:
  // `payloadSize` is a guess, which saves a large file from being moved as it grows.
  NativeWriter(Kind kind, Target target, std::size_t payloadSize = 0);

  // Returns the section's room, to be filled before the next is added.
  char* addSection(Tag tag, std::size_t count, std::size_t recordSize);

  template <typename Record>
  void addRecords(Tag tag, std::span<const Record> records) {
    const auto bytes = std::as_bytes(records);
    std::copy_n(reinterpret_cast<const char*>(bytes.data()), bytes.size(),
                addSection(tag, records.size(), sizeof(Record)));
  }
  template <typename Record>
  void addRecord(Tag tag, const Record& record) {
    addRecords(tag, std::span(&record, 1));
  }
  // Adds a section that holds the text and a closing NUL.
  void addText(Tag tag, std::string_view text);

  // Returns its offset in the section namesTag, which finish() adds.
  std::uint32_t addName(std::string_view name);

  std::string finish() &&;

 private:
  FileHeader header_;
  std::string bytes_;
  std::string names_;
};

// Changes the target in a finished file's header, and its checksum to match.
void setTargetOfNativeFile(std::string& bytes, Target target);

}  // namespace kiln::pipeline
