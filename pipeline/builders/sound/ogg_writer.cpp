#include <numeric>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/native_writer.hpp"
#include "pipeline/builders/sound/libogg.hpp"
#include "pipeline/builders/sound/sound_writers.hpp"

namespace kiln::pipeline {
namespace {

// These are places in the header of a page.
constexpr std::size_t serialNumberAt = 14;
constexpr std::size_t pageCrcAt = 22;
constexpr std::size_t segmentCountAt = 26;

std::string digitsOf(const SoundSeal& seal) {
  std::string digits;
  for (const std::uint8_t byte : std::bit_cast<std::array<std::uint8_t, sizeof(seal)>>(seal))
    digits += fmt::format("{:02x}", byte);
  return digits;
}

std::string commentsOf(const SoundSeal& seal) {
  std::vector<std::string> comments{std::string(oggSealMark) + digitsOf(seal)};
  if (seal.loopEnd > 0)
    comments.insert(comments.end(), {fmt::format("LOOPSTART={}", seal.loopStart),
                                     fmt::format("LOOPLENGTH={}", seal.loopEnd - seal.loopStart)});
  std::string packet = "\3vorbis";
  const auto appendSize = [&](std::size_t size) {
    appendRecord(packet, static_cast<std::uint32_t>(size));
  };
  appendSize(4);
  packet += "Kiln";
  appendSize(comments.size());
  for (const std::string& comment : comments) {
    appendSize(comment.size());
    packet += comment;
  }
  return packet + '\1';
}

// A page's header ends with the size of each segment of its body.
void mendCrcOfPageAt(char* start) {
  auto* header = reinterpret_cast<unsigned char*>(start);
  const std::span segments(header + segmentCountAt + 1, header[segmentCountAt]);
  const long headerSize = static_cast<long>(segmentCountAt + 1 + segments.size());
  ogg_page page{header, headerSize, header + headerSize,
                std::accumulate(segments.begin(), segments.end(), 0L)};
  libogg().ogg_page_checksum_set(&page);
}

}  // namespace

std::string oggFileOf(const OggStream& vorbis, const Sound& sound) {
  SoundSeal seal = sealOf(sound);
  OggPager pager;
  for (std::string header : {vorbis.vorbisIdentity, commentsOf(seal), vorbis.vorbisSetup})
    pager.add({reinterpret_cast<unsigned char*>(header.data()), static_cast<long>(header.size())},
              true);
  std::string file = std::move(pager.bytes);
  for (const std::string_view page : vorbis.audioPages) {
    char* start = &file.append(page)[file.size() - page.size()];
    const std::array<std::uint32_t, 2> numbers{OggPager::serialNumber, pager.pageCount++};
    std::memcpy(start + serialNumberAt, &numbers, sizeof(numbers));
    mendCrcOfPageAt(start);
  }
  seal.checksum = oggChecksumOf(bytesOf(file));
  file.replace(oggSealAt, 2 * sizeof(seal), digitsOf(seal));
  mendCrcOfPageAt(&file[oggCommentsCrcAt - pageCrcAt]);
  return file;
}

}  // namespace kiln::pipeline
