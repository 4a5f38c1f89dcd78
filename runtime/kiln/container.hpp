#pragma once

// The checked outer layer of a native file. Games use mesh.hpp, effect.hpp and shader.hpp.

#include <cstring>
#include <optional>
#include <string_view>

#include "kiln/format.hpp"
#include "kiln/result.hpp"

namespace kiln {

// Copies a record out of bytes that need no alignment.
template <typename Record>
Record recordAt(Bytes bytes, std::size_t offset = 0) {
  assert(offset + sizeof(Record) <= bytes.size());
  Record record;
  std::memcpy(&record, bytes.data() + offset, sizeof(Record));
  return record;
}

inline std::string_view asText(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// The text before the closing NUL, or nothing unless that NUL is the only one.
std::optional<std::string_view> terminatedText(Bytes bytes);

struct Section {
  Tag tag{};
  std::uint32_t count = 0;
  std::uint32_t recordSize = 0;
  Bytes data;

  template <typename Record>
  bool holds() const {
    return count > 0 && recordSize >= sizeof(Record);
  }
  template <typename Record>
  bool isEmptyOrHolds() const {
    return count == 0 || holds<Record>();
  }

  template <typename Record>
  Record record(std::size_t index = 0) const {
    return recordAt<Record>(data, index * recordSize);
  }

  template <typename Record, typename Test>
  bool allAre(Test test) const {
    for (std::size_t index = 0; index < count; ++index) {
      if (!test(record<Record>(index))) return false;
    }
    return true;
  }

  // Whether a text starts at this offset in the section namesTag.
  bool hasTextAt(std::uint32_t offset) const {
    return offset < data.size() && data.back() == std::byte{0};
  }
  std::string_view textAt(std::uint32_t offset) const { return asText(data).data() + offset; }
};

// Texts with closing NULs, which other records refer to by their offsets.
inline constexpr Tag namesTag{'N', 'A', 'M', 'E'};

struct Container {
  Kind kind;
  Target target;
  Bytes sections;  // Whole ones, as openContainer has checked.

  // An absent section reads as one with no records.
  Section find(Tag tag) const;

  // The section that starts at `offset`, which is moved on to the next.
  Section next(std::size_t& offset) const {
    const auto header = recordAt<SectionHeader>(sections, offset);
    const Bytes data =
        sections.subspan(offset + sizeof(header), std::size_t{header.count} * header.recordSize);
    offset += sizeof(header) + static_cast<std::size_t>(paddedSize(data.size()));
    return {header.tag, header.count, header.recordSize, data};
  }
};

// Takes the first section off `sections`; nothing if there is no whole one.
std::optional<Section> takeSection(Bytes& sections);

std::uint64_t xxh3Of(Bytes bytes);
// XXH3-64 of all after the header, exclusive-or the header's first and third eight bytes.
std::uint64_t checksumOf(Bytes file);

// Checks the header, the checksum, and that the sections fill the file exactly.
Result<Container> openContainer(Bytes file);
Result<Container> openContainer(Bytes file, Kind kind, Target target);

constexpr Error damaged(const char* detail) { return {ErrorCode::Damaged, 0, 0, detail}; }
constexpr Error malformed(const char* detail) { return {ErrorCode::Malformed, 0, 0, detail}; }

}  // namespace kiln
