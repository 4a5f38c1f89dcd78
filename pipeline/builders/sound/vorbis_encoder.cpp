#include <fmt/format.h>
#include <vorbis/vorbisenc.h>

#include "pipeline/builders/sound/libogg.hpp"
#include "pipeline/builders/sound/sound_writers.hpp"

namespace kiln::pipeline {
namespace {

struct Libvorbis {
  SharedLibrary library = openCodecLibrary(KILN_VORBIS_FILE, "Ogg");
  KILN_MEMBER_FUNCTION(vorbis_analysis);
  KILN_MEMBER_FUNCTION(vorbis_analysis_blockout);
  KILN_MEMBER_FUNCTION(vorbis_analysis_buffer);
  KILN_MEMBER_FUNCTION(vorbis_analysis_headerout);
  KILN_MEMBER_FUNCTION(vorbis_analysis_init);
  KILN_MEMBER_FUNCTION(vorbis_analysis_wrote);
  KILN_MEMBER_FUNCTION(vorbis_block_clear);
  KILN_MEMBER_FUNCTION(vorbis_block_init);
  KILN_MEMBER_FUNCTION(vorbis_dsp_clear);
  KILN_MEMBER_FUNCTION(vorbis_info_clear);
  KILN_MEMBER_FUNCTION(vorbis_info_init);
};

}  // namespace

std::string encodeVorbis(const Sound& sound, double quality) {
  static const Libvorbis vorbis;
  XiphState<vorbis_info> info(vorbis.vorbis_info_clear);
  vorbis.vorbis_info_init(&info);
  const SharedLibrary encoder = openCodecLibrary(KILN_VORBISENC_FILE, "Ogg");
  if (KILN_FUNCTION(encoder, vorbis_encode_init_vbr)(&info, sound.channelCount, sound.rate,
                                                     static_cast<float>(quality / 10)) != 0)
    fail({},
         fmt::format("Vorbis cannot hold {} channels at {} frames in a second", sound.channelCount,
                     sound.rate),
         "set rate = 48000");
  XiphState<vorbis_dsp_state> state(vorbis.vorbis_dsp_clear);
  XiphState<vorbis_block> block(vorbis.vorbis_block_clear);
  vorbis.vorbis_analysis_init(&state, &info);
  vorbis.vorbis_block_init(&state, &block);

  OggPager pager;
  vorbis_comment noComments{};
  std::array<ogg_packet, 3> headers;
  vorbis.vorbis_analysis_headerout(&state, &noComments, &headers[0], &headers[1], &headers[2]);
  for (const ogg_packet& header : headers) pager.add(header, true);

  // A piece with no frames tells the encoder that the sound has ended.
  const float* next = sound.samples.data();
  for (std::size_t left = sound.frameCount(), count = 1; count > 0; left -= count) {
    count = std::min<std::size_t>(left, 4096);
    float** channels = vorbis.vorbis_analysis_buffer(&state, static_cast<int>(count));
    for (std::size_t frame = 0; frame < count; ++frame) {
      for (std::uint32_t channel = 0; channel < sound.channelCount; ++channel)
        channels[vorbisPlaceOf(channel, sound.channelCount)][frame] = *next++;
    }
    vorbis.vorbis_analysis_wrote(&state, static_cast<int>(count));
    for (ogg_packet packet; vorbis.vorbis_analysis_blockout(&state, &block) == 1;
         pager.add(packet, false))
      vorbis.vorbis_analysis(&block, &packet);
  }
  return std::move(pager.bytes);
}

}  // namespace kiln::pipeline
