#include "kiln/pack.hpp"

#ifdef KILN_COMPRESSION
#include <zstd.h>
#endif

namespace kiln {
namespace {

bool isInside(const PackRecord& record, std::uint64_t contentsSize, const Section& names) {
  return record.offset <= contentsSize && record.storedSize <= contentsSize - record.offset &&
         record.storedSize <= record.size && record.size / maxZstdRatio <= record.storedSize &&
         std::uint64_t{record.path} + record.pathSize < names.data.size() &&
         names.data[record.path + record.pathSize] == std::byte{0};
}

}  // namespace

std::size_t firstBucketOf(std::string_view path, std::size_t bucketCount) {
  return static_cast<std::size_t>(xxh3Of(std::as_bytes(std::span(path))) & (bucketCount - 1));
}

PackEntry PackView::entry(std::size_t number) const {
  const auto record = entries.record<PackRecord>(number);
  return {asText(names.data.subspan(record.path, record.pathSize)), record.size,
          contents.subspan(static_cast<std::size_t>(record.offset),
                           static_cast<std::size_t>(record.storedSize)),
          record.checksum};
}

std::optional<PackEntry> PackView::find(std::string_view path) const {
  const std::size_t first = firstBucketOf(path, buckets.count);
  for (std::size_t step = 0; step < buckets.count; ++step) {
    const std::uint32_t number =
        buckets.record<std::uint32_t>((first + step) & (buckets.count - 1)) - 1;
    if (number >= entries.count) break;
    if (const PackEntry found = entry(number); found.path == path) return found;
  }
  return std::nullopt;
}

Result<PackView> viewAnyPack(Bytes file) {
  if (file.size() < sizeof(PackHeader))
    return Error{ErrorCode::CutShort, file.size(), sizeof(PackHeader)};
  const auto header = recordAt<PackHeader>(file);
  if (header.magic != packMagic) return Error{ErrorCode::NotNative};
  if (header.version != formatVersion)
    return Error{ErrorCode::WrongVersion, header.version, formatVersion};
  if (header.indexOffset > file.size())
    return Error{ErrorCode::CutShort, file.size(), header.indexOffset};
  const auto index = openContainer(file.subspan(static_cast<std::size_t>(header.indexOffset)));
  if (!index || index->kind != Kind::Pack) return damaged("its index is cut short or changed");

  PackView pack;
  pack.contents = file.first(static_cast<std::size_t>(header.indexOffset));
  pack.target = index->target;
  pack.entries = index->find(entriesTag);
  pack.entryCount = pack.entries.count;
  pack.buckets = index->find(bucketsTag);
  pack.names = index->find(namesTag);
  if (!pack.entries.isEmptyOrHolds<PackRecord>() || !pack.buckets.holds<std::uint32_t>() ||
      !std::has_single_bit(pack.buckets.count)) {
    return malformed("its index has no usable tables");
  }
  for (std::uint32_t number = 0; number < pack.entries.count; ++number) {
    const auto record = pack.entries.record<PackRecord>(number);
    if (!isInside(record, header.indexOffset, pack.names))
      return malformed("an entry is outside the file, or states a size that it cannot have");
    if (record.size > maxAssetSize) return Error{ErrorCode::TooLarge, record.size, maxAssetSize};
  }
  return pack;
}

Result<PackView> viewPack(Bytes file, Target target) {
  const auto pack = viewAnyPack(file);
  if (!pack || pack->target == target) return pack;
  return Error{ErrorCode::WrongTarget, static_cast<std::uint64_t>(pack->target),
               static_cast<std::uint64_t>(target)};
}

Result<Bytes> unpack(const PackEntry& entry, [[maybe_unused]] std::span<std::byte> memory) {
  if (xxh3Of(entry.stored) != entry.checksum)
    return damaged("its checksum in the pack does not match");
  if (!entry.isCompressed()) return entry.stored;
#ifdef KILN_COMPRESSION
  assert(memory.size() >= entry.size);
  memory = memory.first(static_cast<std::size_t>(entry.size));
  if (ZSTD_decompress(memory.data(), memory.size(), entry.stored.data(), entry.stored.size()) ==
      entry.size)
    return Bytes(memory);
  return malformed("its compressed data does not decode");
#else
  return Error{ErrorCode::Compressed, 0, 0, "a runtime built with KILN_COMPRESSION"};
#endif
}

}  // namespace kiln
