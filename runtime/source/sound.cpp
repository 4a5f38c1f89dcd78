#include "kiln/sound.hpp"

#include <charconv>

#include "kiln/internal/sound_format.hpp"

namespace kiln {
namespace {

constexpr std::size_t checksumSize = sizeof(SoundSeal::checksum);

bool isSealedWav(std::string_view file) {
  return file.starts_with("RIFF") && file.size() > sizeof(SoundSeal) &&
         file.substr(0, file.size() - sizeof(SoundSeal)).ends_with(wavSealMark);
}

bool isSealedOgg(std::string_view file) {
  return file.starts_with("OggS") && file.size() >= oggSealAt + 2 * sizeof(SoundSeal) &&
         file.substr(0, oggSealAt).ends_with(oggSealMark);
}

SoundSeal sealOfOgg(std::string_view file) {
  std::array<std::uint8_t, sizeof(SoundSeal)> bytes{};
  const char* digits = &file[oggSealAt];
  for (std::size_t at = 0; at < bytes.size(); ++at)
    std::from_chars(digits + 2 * at, digits + 2 * at + 2, bytes[at], 16);
  return std::bit_cast<SoundSeal>(bytes);
}

}  // namespace

std::uint64_t wavChecksumOf(Bytes file) {
  return xxh3Of(file.first(file.size() - sizeof(SoundSeal))) ^
         xxh3Of(file.last(sizeof(SoundSeal) - checksumSize));
}

std::uint64_t oggChecksumOf(Bytes file) {
  return xxh3Of(file.first(oggCommentsCrcAt)) ^
         xxh3Of(file.first(oggSealAt).subspan(oggCommentsCrcAt + 4)) ^
         xxh3Of(file.subspan(oggSealAt + 2 * checksumSize));
}

bool isSealedSound(Bytes file) { return isSealedWav(asText(file)) || isSealedOgg(asText(file)); }

Result<SoundView> viewSound(Bytes file) {
  const std::string_view text = asText(file);
  if (text.starts_with("RIFF") && file.size() >= 8) {
    const std::uint64_t size = std::uint64_t{recordAt<std::uint32_t>(file, 4)} + 8;
    if (size > file.size()) return Error{ErrorCode::CutShort, file.size(), size};
  }
  if (!isSealedSound(file)) return Error{ErrorCode::NotNative};
  const bool isWav = isSealedWav(text);
  const SoundSeal seal =
      isWav ? recordAt<SoundSeal>(file.last(sizeof(SoundSeal))) : sealOfOgg(text);
  if (seal.checksum != (isWav ? wavChecksumOf(file) : oggChecksumOf(file)))
    return damaged("its checksum does not match");
  if (seal.rate == 0 || seal.channelCount == 0 || seal.channelCount > UINT16_MAX)
    return malformed("it has no rate or no channels");
  if (seal.loopEnd > seal.frameCount || (seal.loopStart >= seal.loopEnd && seal.loopStart > 0))
    return malformed("its loop is outside it");
  const std::uint64_t size = std::uint64_t{2} * seal.frameCount * seal.channelCount;
  if (isWav && seal.dataOffset + size > file.size())
    return malformed("its samples are outside the file");
  return SoundView{isWav ? SoundEncoding::Pcm16 : SoundEncoding::Vorbis,
                   seal.rate,
                   seal.channelCount,
                   seal.frameCount,
                   seal.loopStart,
                   seal.loopEnd,
                   isWav ? file.subspan(seal.dataOffset, static_cast<std::size_t>(size)) : file};
}

}  // namespace kiln
