#pragma once

// Many files in one: a PackHeader, their contents, and an index. The index comes last, so that a
// writer holds no contents in memory. It is a native file of its own, with a hash table that is
// used in place.

#include "kiln/container.hpp"

namespace kiln {

struct PackEntry {
  std::string_view path;
  std::uint64_t size;
  Bytes stored;  // Aligned to packAlignment from the pack's start. Not yet checked.
  std::uint64_t checksum;

  bool isCompressed() const { return stored.size() != size; }
};

// A checked pack. It points into the bytes that it was made from.
struct PackView {
  Target target{};
  std::uint32_t entryCount = 0;
  Bytes contents;
  Section entries;
  Section buckets;
  Section names;

  // They are in the order of their paths.
  PackEntry entry(std::size_t number) const;
  // Finds an entry by its run-time path, such as "data/meshes/helix.kmesh".
  std::optional<PackEntry> find(std::string_view path) const;
};

// These check the header and the index, and leave the contents untouched.
Result<PackView> viewPack(Bytes file, Target target);
Result<PackView> viewAnyPack(Bytes file);

// The entry's contents, checked: in place, or if it is compressed in `memory`, which must then have
// entry.size bytes.
Result<Bytes> unpack(const PackEntry& entry, std::span<std::byte> memory = {});

inline constexpr Tag packMagic{'K', 'P', 'A', 'K'};
inline constexpr std::size_t packAlignment = 16;

struct PackHeader {
  Tag magic = packMagic;
  std::uint32_t version = formatVersion;
  std::uint64_t indexOffset = 0;
};
static_assert(sizeof(PackHeader) == packAlignment);

inline constexpr Tag entriesTag{'E', 'N', 'T', 'R'};  // PackRecords.
// A u32 for each of a power of two of buckets: one more than an entry's number, or zero. A path is
// in the first free one from firstBucketOf.
inline constexpr Tag bucketsTag{'B', 'U', 'C', 'K'};

struct PackRecord {
  std::uint64_t offset;
  std::uint64_t storedSize;  // Less than `size` where the contents are one zstd frame.
  std::uint64_t size;
  std::uint64_t checksum;  // XXH3-64 of what is stored.
  std::uint32_t path;      // The path's offset in the section namesTag.
  std::uint32_t pathSize;
};

std::size_t firstBucketOf(std::string_view path, std::size_t bucketCount);

}  // namespace kiln
