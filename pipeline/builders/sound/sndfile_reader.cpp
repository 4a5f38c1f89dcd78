#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <sndfile.h>

#include "pipeline/builders/codec_library.hpp"
#include "pipeline/builders/sound/sound_reader.hpp"

namespace kiln::pipeline {
namespace {

struct Sndfile {
  SharedLibrary library = openCodecLibrary(KILN_SNDFILE_FILE, "A sound");
  KILN_MEMBER_FUNCTION(sf_close);
  KILN_MEMBER_FUNCTION(sf_command);
  KILN_MEMBER_FUNCTION(sf_error);
  KILN_MEMBER_FUNCTION(sf_open_virtual);
  KILN_MEMBER_FUNCTION(sf_readf_float);
  KILN_MEMBER_FUNCTION(sf_strerror);
};

// It lets libsndfile read bytes in memory.
struct MemoryFile {
  static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }

  std::string_view bytes;
  sf_count_t place = 0;
  SF_VIRTUAL_IO functions{
      .get_filelen = [](void* self) { return static_cast<sf_count_t>(of(self).bytes.size()); },
      .seek =
          [](sf_count_t offset, int from, void* self) {
            return of(self).place = offset + (from == SEEK_CUR   ? of(self).place
                                              : from == SEEK_END ? std::ssize(of(self).bytes)
                                                                 : 0);
          },
      .read =
          [](void* into, sf_count_t size, void* self) {
            const auto count = static_cast<sf_count_t>(
                of(self).bytes.copy(static_cast<char*>(into), size,
                                    std::min<std::size_t>(of(self).place, of(self).bytes.size())));
            of(self).place += count;
            return count;
          },
      .tell = [](void* self) { return of(self).place; }};
};

// This is the chunk `smpl` of a WAV, or `INST` of an AIFF.
void readSamplerLoop(const SF_INSTRUMENT& instrument, DecodedSound& decoded) {
  Sound& sound = decoded.sound;
  for (const auto& loop :
       std::span(instrument.loops,
                 std::clamp<std::size_t>(instrument.loop_count, 0, std::size(instrument.loops)))) {
    if (loop.mode == SF_LOOP_NONE || (loop.start == 0 && loop.end <= 1)) continue;
    if (sound.loop) decoded.loopFault = "has several loops, and only the first is kept";
    if (loop.mode != SF_LOOP_FORWARD) decoded.loopFault = backwardsLoopFault;
    // A WAV should state the loop's last frame, and many programs state the one after the file's.
    if (!sound.loop)
      sound.loop = {loop.start, loop.end - (loop.end == sound.frameCount() + 1 ? 1 : 0)};
  }
}

}  // namespace

DecodedSound readWithSndfile(const SourceFile& file, std::string_view bytes,
                             const ReserveMemory& reserve) {
  static const Sndfile sf;
  MemoryFile memory{bytes};
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> handle(
      sf.sf_open_virtual(&memory.functions, SFM_READ, &info, &memory), sf.sf_close);
  if (!handle) failToReadSound(file, sf.sf_strerror(nullptr));
  // Opus counts its frames and its loops at 48 kHz. libsndfile would decode it at a lower rate if
  // it was made from one.
  if (int rate = 48000; (info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_OPUS) {
    sf.sf_command(handle.get(), SFC_SET_ORIGINAL_SAMPLERATE, &rate, sizeof(rate));
    sf.sf_command(handle.get(), SFC_GET_CURRENT_SF_INFO, &info, sizeof(info));
  }
  DecodedSound decoded{
      {static_cast<std::uint32_t>(info.samplerate), static_cast<std::uint32_t>(info.channels)}};
  Sound& sound = decoded.sound;
  const bool knowsLength = info.frames != SF_COUNT_MAX;
  if (knowsLength)
    admitSamples(std::min<std::uint64_t>(info.frames, UINT32_MAX) * info.channels, reserve);
  if (knowsLength) sound.samples.reserve(info.frames * info.channels);
  constexpr sf_count_t framesInPiece = 4096;
  std::vector<float> piece(framesInPiece * info.channels);
  while (const sf_count_t count = sf.sf_readf_float(handle.get(), piece.data(), framesInPiece)) {
    if (sf.sf_error(handle.get()) != 0) failToReadSound(file, "the file is damaged or cut short");
    if (sound.samples.size() == sound.samples.capacity())
      admitSamples(sound.samples.size(), reserve);
    sound.samples.insert(sound.samples.end(), piece.begin(), piece.begin() + count * info.channels);
  }
  if (knowsLength && sound.frameCount() < static_cast<std::size_t>(info.frames))
    failToReadSound(
        file, fmt::format("the file is damaged or cut short: it has {} frames, and should have {}",
                          sound.frameCount(), info.frames));
  sound.speakerMask = usualSpeakerMask(sound.channelCount);
  if (SF_INSTRUMENT instrument{};
      sf.sf_command(handle.get(), SFC_GET_INSTRUMENT, &instrument, sizeof(instrument)) != 0)
    readSamplerLoop(instrument, decoded);
  return decoded;
}

}  // namespace kiln::pipeline
