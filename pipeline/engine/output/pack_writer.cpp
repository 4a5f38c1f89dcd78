#include "pipeline/engine/output/pack_writer.hpp"

#include <algorithm>
#include <map>

#include "kiln/pack.hpp"
#include "pipeline/base/files/large_file.hpp"
#include "pipeline/base/hash.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/builders/native_writer.hpp"
#include "pipeline/builders/zstd_frame.hpp"

namespace kiln::pipeline {
namespace {

// A whole game goes through it, so it stays well below the slowest level.
constexpr int zstdLevel = 9;

static_assert(packAlignment == sectionAlignment);

class ContentsWriter {
 public:
  ContentsWriter(LargeFileWriter& pack, bool compresses) : pack_(pack), compresses_(compresses) {}

  PackRecord add(const std::string& path) {
    Hasher hasher;
    const std::uint64_t size =
        readInPieces(path, [&](std::string_view piece) { hasher.add(piece); });
    const auto [known, isNew] = stored_.try_emplace({hasher.hash().low, hasher.hash().high});
    PackRecord& record = known->second;
    if (!isNew) return record;
    // The runtime decompresses into memory, so it takes no compressed file that is larger than an
    // asset.
    if (compresses_ && size <= maxAssetSize) {
      zstd_.start(size);
      record = append(path, [&](std::string_view piece) { return zstd_.add(piece); });
      // A file that is stored as it is can be used in place, which is worth a sixteenth.
      if (record.storedSize < size - size / 16) return record;
      pack_.shorten(record.offset);
    }
    return record = append(path, [](std::string_view piece) { return piece; });
  }

  void align() { pack_.append(std::string(paddedSize(pack_.size()) - pack_.size(), '\0')); }

 private:
  template <typename Encode>
  PackRecord append(const std::string& path, Encode encode) {
    align();
    const std::uint64_t offset = pack_.size();
    Hasher hasher;
    const std::uint64_t size = readInPieces(path, [&](std::string_view piece) {
      const auto stored = encode(piece);
      hasher.add(stored);
      pack_.append(stored);
    });
    return {offset, pack_.size() - offset, size, hasher.xxh3()};
  }

  LargeFileWriter& pack_;
  bool compresses_;
  ZstdWriter zstd_{zstdLevel};
  std::map<std::pair<std::uint64_t, std::uint64_t>, PackRecord> stored_;
};

std::string encodeIndex(std::span<const std::string> paths, std::span<PackRecord> records,
                        Target target) {
  NativeWriter writer(Kind::Pack, target);
  std::vector<std::uint32_t> buckets(std::bit_ceil(2 * paths.size() + 1));
  for (std::uint32_t number = 0; number < paths.size(); ++number) {
    records[number].path = writer.addName(paths[number]);
    records[number].pathSize = static_cast<std::uint32_t>(paths[number].size());
    std::size_t bucket = firstBucketOf(paths[number], buckets.size());
    while (buckets[bucket] != 0) bucket = (bucket + 1) % buckets.size();
    buckets[bucket] = number + 1;
  }
  writer.addRecords<PackRecord>(entriesTag, records);
  writer.addRecords<std::uint32_t>(bucketsTag, buckets);
  return std::move(writer).finish();
}

}  // namespace

std::uint64_t writePack(PackOrder order, const std::string& path) {
  std::ranges::sort(order.paths);
  LargeFileWriter pack(path);
  pack.append(std::string(sizeof(PackHeader), '\0'));
  ContentsWriter contents(pack, order.compresses);
  std::vector<PackRecord> records;
  records.reserve(order.paths.size());
  for (const std::string& entry : order.paths)
    records.push_back(contents.add(joinPath(order.installFolder, entry)));
  contents.align();

  std::string header;
  appendRecord(header, PackHeader{.indexOffset = pack.size()});
  pack.append(encodeIndex(order.paths, records, order.target));
  pack.writeAt(0, header);
  pack.close();
  return pack.size();
}

}  // namespace kiln::pipeline
