#pragma once

#include <cstdint>
#include <functional>

#include <ogg/ogg.h>

#include "pipeline/builders/codec_library.hpp"

namespace kiln::pipeline {

struct Libogg {
  SharedLibrary library = openCodecLibrary(KILN_OGG_FILE, "Ogg");
  KILN_MEMBER_FUNCTION(ogg_page_bos);
  KILN_MEMBER_FUNCTION(ogg_page_checksum_set);
  KILN_MEMBER_FUNCTION(ogg_page_pageno);
  KILN_MEMBER_FUNCTION(ogg_page_serialno);
  KILN_MEMBER_FUNCTION(ogg_stream_clear);
  KILN_MEMBER_FUNCTION(ogg_stream_flush);
  KILN_MEMBER_FUNCTION(ogg_stream_init);
  KILN_MEMBER_FUNCTION(ogg_stream_packetin);
  KILN_MEMBER_FUNCTION(ogg_stream_packetout);
  KILN_MEMBER_FUNCTION(ogg_stream_pagein);
  KILN_MEMBER_FUNCTION(ogg_stream_pageout);
  KILN_MEMBER_FUNCTION(ogg_sync_buffer);
  KILN_MEMBER_FUNCTION(ogg_sync_clear);
  KILN_MEMBER_FUNCTION(ogg_sync_pageseek);
  KILN_MEMBER_FUNCTION(ogg_sync_wrote);
};

inline const Libogg& libogg() {
  static const Libogg functions;
  return functions;
}

// Owns a struct of libogg or libvorbis. It starts as zeros, which their functions can clear too.
template <typename State>
struct XiphState : State {
  template <typename Clear>
  explicit XiphState(Clear clearState) : State{}, clear(clearState) {}
  XiphState(const XiphState&) = delete;
  XiphState& operator=(const XiphState&) = delete;
  ~XiphState() { clear(this); }

  std::function<void(State*)> clear;
};

// Puts packets on pages. Other encoders pick the stream's serial number at random.
class OggPager {
 public:
  static constexpr int serialNumber = 0x6E6C694B;

  OggPager() { libogg().ogg_stream_init(&stream_, serialNumber); }

  void add(ogg_packet packet, bool endsPage) {
    libogg().ogg_stream_packetin(&stream_, &packet);
    for (ogg_page page;
         (endsPage ? libogg().ogg_stream_flush : libogg().ogg_stream_pageout)(&stream_, &page) != 0;
         ++pageCount) {
      bytes.append(reinterpret_cast<const char*>(page.header), page.header_len);
      bytes.append(reinterpret_cast<const char*>(page.body), page.body_len);
    }
  }

  std::string bytes;
  std::uint32_t pageCount = 0;

 private:
  XiphState<ogg_stream_state> stream_{libogg().ogg_stream_clear};
};

}  // namespace kiln::pipeline
