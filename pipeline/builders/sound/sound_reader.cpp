#include "pipeline/builders/sound/sound_reader.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <sndfile.h>

#include "kiln/container.hpp"
#include "pipeline/base/byte_order.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/codec_library.hpp"
#include "pipeline/builders/sound/sound_builder.hpp"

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

std::string_view afterBytes(std::string_view bytes, std::uint64_t count) {
  return bytes.substr(std::min<std::uint64_t>(count, bytes.size()));
}

// An ID3 tag states its size with seven bits in each byte, and may have zeros after it.
std::string_view withoutId3(std::string_view bytes) {
  while (bytes.starts_with("ID3") && bytes.size() > 10) {
    std::size_t size = 0;
    for (const char byte : bytes.substr(6, 4)) size = size << 7 | (byte & 0x7F);
    bytes = afterBytes(bytes, size + ((bytes[5] & 0x10) != 0 ? 20 : 10));
  }
  return afterBytes(bytes, bytes.find_first_not_of('\0'));
}

bool startsWithMpegFrame(std::string_view bytes) {
  return bytes.size() > 4 && bigEndianOf(bytes.substr(0, 2)) >> 5 == 0x7FF && (bytes[1] & 6) != 0;
}

// Returns a chunk of a WAV or an AIFF, or nothing. libsndfile would take as many samples as there
// are, so this fails if their chunk is cut short.
std::string_view chunkOf(const SourceFile& file, std::string_view name) {
  const auto numberOf = file.contents.starts_with("RIFF") ? littleEndianOf : bigEndianOf;
  std::string_view found;
  for (std::string_view rest = afterBytes(file.contents, 12); rest.size() >= 8;) {
    const std::uint64_t size = numberOf(rest.substr(4, 4));
    // A program that writes to a pipe cannot know the size, and states one near 2 GiB or more.
    if ((rest.starts_with("data") || rest.starts_with("SSND")) && size > rest.size() - 8 &&
        size < 0x7F000000)
      failToReadSound(
          file, fmt::format("the file is cut short: it has {} bytes of samples, and should have {}",
                            rest.size() - 8, size));
    if (rest.starts_with(name)) found = rest.substr(8, size);
    rest = afterBytes(rest, 8 + size + size % 2);
  }
  return found;
}

// A block is a type, whose top bit marks the last, a size and its data. Type 4 has the comments.
std::vector<std::string> tagsOfFlac(std::string_view bytes) {
  for (bytes.remove_prefix(4); bytes.size() >= 4;
       bytes = afterBytes(bytes, 4 + bigEndianOf(bytes.substr(1, 3)))) {
    if ((bytes[0] & 0x7F) == 4) return vorbisCommentsIn(bytes.substr(4));
    if ((bytes[0] & 0x80) != 0) break;
  }
  return {};
}

// This is the chunk `smpl` of a WAV, or `INST` of an AIFF.
void readSamplerLoop(const SF_INSTRUMENT& instrument, DecodedSound& decoded) {
  Sound& sound = decoded.sound;
  for (const auto& loop :
       std::span(instrument.loops,
                 std::clamp<std::size_t>(instrument.loop_count, 0, std::size(instrument.loops)))) {
    if (loop.mode == SF_LOOP_NONE || (loop.start == 0 && loop.end <= 1)) continue;
    if (sound.loop) decoded.loopFault = "has several loops, and only the first is kept";
    if (loop.mode != SF_LOOP_FORWARD)
      decoded.loopFault = "has a loop that plays backwards, and a built loop plays only forwards";
    // A WAV should state the loop's last frame, and many programs state the one after the file's.
    if (!sound.loop)
      sound.loop = {loop.start, loop.end - (loop.end == sound.frameCount() + 1 ? 1 : 0)};
  }
}

DecodedSound readWithSndfile(const SourceFile& file, std::string_view bytes,
                             const ReserveMemory& reserve) {
  static const Sndfile sf;
  MemoryFile memory{bytes};
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> handle(
      sf.sf_open_virtual(&memory.functions, SFM_READ, &info, &memory), sf.sf_close);
  if (!handle) failToReadSound(file, sf.sf_strerror(nullptr));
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

DecodedSound readOgg(const SourceFile& file, const ReserveMemory& reserve) {
  OggStream stream = readOggStream(file);
  if (stream.whole.substr(0, 64).find("\177FLAC") != std::string_view::npos)
    failToReadSound(file, "it is FLAC inside Ogg, and not a plain .flac");
  DecodedSound decoded = readWithSndfile(file, stream.whole, reserve);
  Sound& sound = decoded.sound;
  std::vector<float> frame(sound.channelCount);
  for (auto next = sound.samples.begin(); sound.channelCount > 2 && next != sound.samples.end();) {
    std::copy_n(next, frame.size(), frame.begin());
    for (std::uint32_t channel = 0; channel < sound.channelCount; ++channel)
      *next++ = frame[vorbisPlaceOf(channel, sound.channelCount)];
  }
  readLoopTags(stream.tags, decoded);
  if (!stream.vorbisSetup.empty()) decoded.vorbis = std::move(stream);
  return decoded;
}

DecodedSound readFlac(const SourceFile& file, std::string_view bytes,
                      const ReserveMemory& reserve) {
  constexpr std::size_t oldTagSize = 128;  // Some taggers put an ID3v1 tag at the end.
  if (bytes.size() > oldTagSize && bytes.substr(bytes.size() - oldTagSize).starts_with("TAG"))
    bytes.remove_suffix(oldTagSize);
  DecodedSound decoded = readWithSndfile(file, bytes, reserve);
  readLoopTags(tagsOfFlac(bytes), decoded);
  return decoded;
}

DecodedSound readWavOrAiff(const SourceFile& file, const ReserveMemory& reserve) {
  const std::string_view format = chunkOf(file, "fmt ");
  DecodedSound decoded = readWithSndfile(file, file.contents, reserve);
  Sound& sound = decoded.sound;
  if (format.empty()) return decoded;
  if (sound.samples.empty() && file.contents.size() > 1024)
    failToReadSound(
        file, "its header says that it has no samples, as that of an interrupted recording does");
  sound.speakerMask =
      format.starts_with("\xFE\xFF")
          ? static_cast<std::uint32_t>(littleEndianOf(afterBytes(format, 20).substr(0, 4)))
          : 0;
  // ADPCM and GSM have fewer than eight bits for a sample, and fill up their last block. The chunk
  // `fact` has the true length.
  const std::uint64_t frameCount = littleEndianOf(chunkOf(file, "fact").substr(0, 4));
  if (littleEndianOf(afterBytes(format, 14).substr(0, 2)) < 8 && frameCount < sound.frameCount() &&
      frameCount + 8192 > sound.frameCount() && frameCount > 0)
    sound.samples.resize(frameCount * sound.channelCount);
  return decoded;
}

// The part must be of the file's own contents, and the file must outlive the result.
SourceFile withContents(SourceFile file, std::string_view part) {
  file.contents = {part, nullptr};
  return file;
}

DecodedSound decodeSound(const SourceFile& file, const ReserveMemory& reserve) {
  const std::string_view bytes = withoutId3(file.contents);
  if (startsWithMpegFrame(bytes)) return readMp3(file, reserve);
  if (bytes.starts_with("OggS")) return readOgg(withContents(file, bytes), reserve);
  if (bytes.starts_with("fLaC")) return readFlac(file, bytes, reserve);
  if (file.contents.starts_with("RIFF") || file.contents.starts_with("FORM"))
    return readWavOrAiff(file, reserve);
  return readWithSndfile(file, bytes, reserve);
}

}  // namespace

void failToReadSound(const SourceFile& file, std::string_view reason) {
  if (reason.ends_with('.')) reason.remove_suffix(1);
  fail(file.start(), fmt::format("cannot read the sound: {}", reason),
       isOneOf(lowerCase(extensionOf(file.path)), soundType.extensions)
           ? "save it again as WAV, FLAC, Ogg Vorbis, MP3 or AIFF"
           : "Kiln reads WAV, FLAC, Ogg, MP3 and AIFF; if a glob took this file by mistake, give "
             "its entry an exclude");
}

DecodedSound readSound(const SourceFile& file, const ReserveMemory& reserve) {
  if (file.contents.empty()) failToReadSound(file, "the file is empty");
  DecodedSound decoded = decodeSound(file, reserve);
  const Sound& sound = decoded.sound;
  if (sound.samples.empty()) failToReadSound(file, "it has no samples");
  if (sound.rate < 1000 || sound.rate > 768000)
    failToReadSound(file, fmt::format("it claims {} frames in a second", sound.rate));
  if (!std::ranges::all_of(sound.samples, [](float it) { return std::isfinite(it); }))
    failToReadSound(file, "a sample is not a number");
  return decoded;
}

}  // namespace kiln::pipeline
