#include "pipeline/builders/sound/sound_reader.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/format.h>

#include "pipeline/base/byte_order.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/sound/sound_builder.hpp"

namespace kiln::pipeline {
namespace {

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

// A block is a type, whose top bit marks the last, a size and its data. Type 4 has the comments.
std::vector<std::string> tagsOfFlac(std::string_view bytes) {
  for (bytes.remove_prefix(4); bytes.size() >= 4;
       bytes = afterBytes(bytes, 4 + bigEndianOf(bytes.substr(1, 3)))) {
    if ((bytes[0] & 0x7F) == 4) return vorbisCommentsIn(bytes.substr(4));
    if ((bytes[0] & 0x80) != 0) break;
  }
  return {};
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
  const std::vector<std::string> tags = tagsOfFlac(bytes);
  readLoopTags(tags, decoded);
  for (const std::string& tag : tags) {
    const auto [key, value] = splitPair(tag);
    if (equalIgnoringCase(key, "WAVEFORMATEXTENSIBLE_CHANNEL_MASK"))
      decoded.sound.speakerMask =
          static_cast<std::uint32_t>(std::strtoul(std::string(value).c_str(), nullptr, 16));
  }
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
  if (isOneOf(file.contents.substr(0, 4), "RIFF RF64 FORM")) return readWavOrAiff(file, reserve);
  return readWithSndfile(file, bytes, reserve);
}

}  // namespace

void failToReadSound(const SourceFile& file, std::string_view reason) {
  if (reason.ends_with('.')) reason.remove_suffix(1);
  fail(file.start(), fmt::format("cannot read the sound: {}", reason),
       hasExtension(file.path, soundType.extensions)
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
