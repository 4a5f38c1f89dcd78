#include "pipeline/builders/sound/ogg_stream.hpp"

#include <fmt/format.h>

#include "pipeline/base/byte_order.hpp"
#include "pipeline/builders/sound/libogg.hpp"
#include "pipeline/builders/sound/sound_reader.hpp"

namespace kiln::pipeline {

OggStream readOggStream(const SourceFile& file) {
  const Libogg& ogg = libogg();
  const std::string_view bytes = file.contents;
  XiphState<ogg_sync_state> sync(ogg.ogg_sync_clear);
  XiphState<ogg_stream_state> packets(ogg.ogg_stream_clear);
  char* buffer = bytes.size() < INT32_MAX / 2
                     ? ogg.ogg_sync_buffer(&sync, static_cast<long>(bytes.size()))
                     : nullptr;
  if (buffer == nullptr) failToReadSound(file, "the file is too large");
  ogg.ogg_sync_wrote(&sync, static_cast<long>(bytes.copy(buffer, bytes.size())));

  OggStream stream{file.contents};
  std::vector<std::string> headers;
  std::size_t at = 0;
  // Some programs put a tag of their own after the last page.
  for (long number = 0; bytes.find("OggS", at) != std::string_view::npos; ++number) {
    ogg_page page;
    const long size = ogg.ogg_sync_pageseek(&sync, &page);
    if (size <= 0)
      failToReadSound(file, size == 0 ? "the file is cut short"
                                      : fmt::format("the page at byte {} is damaged", at));
    if (number == 0) ogg.ogg_stream_init(&packets, ogg.ogg_page_serialno(&page));
    if (number > 0 && ogg.ogg_page_bos(&page) != 0)
      failToReadSound(file, "it has several streams, such as a video or a chain of tracks");
    if (ogg.ogg_page_pageno(&page) != number)
      failToReadSound(file, fmt::format("a page is missing at byte {}", at));
    if (headers.size() >= 3) stream.audioPages.push_back(bytes.substr(at, size));
    if (headers.size() < 3) ogg.ogg_stream_pagein(&packets, &page);
    for (ogg_packet packet; ogg.ogg_stream_packetout(&packets, &packet) > 0;)
      headers.emplace_back(reinterpret_cast<const char*>(packet.packet), packet.bytes);
    at += size;
  }
  stream.whole.remove_suffix(bytes.size() - at);
  for (const std::string_view start : {"\3vorbis", "OpusTags"}) {
    if (headers.size() > 1 && headers[1].starts_with(start))
      stream.tags = vorbisCommentsIn(std::string_view(headers[1]).substr(start.size()));
  }
  constexpr std::size_t identitySize = 30;
  if (headers.size() == 3 && headers[0].starts_with("\1vorbis") &&
      headers[0].size() == identitySize && packets.body_fill == packets.body_returned) {
    stream.vorbisIdentity = headers[0];
    stream.vorbisSetup = headers[2];
  }
  return stream;
}

// Each text has its size before it. The first is the encoder's name, and a count follows that.
std::vector<std::string> vorbisCommentsIn(std::string_view bytes) {
  const auto take = [&](std::size_t size) {
    const std::string_view taken = bytes.substr(0, size);
    bytes.remove_prefix(taken.size());
    return taken;
  };
  take(littleEndianOf(take(4)));
  std::vector<std::string> comments;
  for (const std::uint64_t count = littleEndianOf(take(4));
       comments.size() < count && !bytes.empty();)
    comments.emplace_back(take(littleEndianOf(take(4))));
  return comments;
}

}  // namespace kiln::pipeline
