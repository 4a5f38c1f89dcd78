// WAV and AIFF are both lists of chunks. libsndfile decodes their samples, and this file reads what
// that library overlooks.

#include <fmt/format.h>

#include "pipeline/base/byte_order.hpp"
#include "pipeline/builders/sound/sound_reader.hpp"

namespace kiln::pipeline {
namespace {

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

// RF64 is WAV for files of over 4 GiB. It states the samples' size in its first chunk, `ds64`, and
// libsndfile reads neither its loop nor its speakers. A source is small enough to be a plain WAV.
SourceFile asPlainWav(SourceFile file) {
  constexpr std::size_t sizeOfSamplesAt = 28;
  std::string bytes(file.contents);
  const std::size_t data = bytes.find("data\xFF\xFF\xFF\xFF");
  if (data != std::string::npos && data > sizeOfSamplesAt)
    bytes.replace(data + 4, 4, bytes, sizeOfSamplesAt, 4);
  file.contents = std::move(bytes.replace(0, 4, "RIFF"));
  return file;
}

// An AIFF has one loop for while a key is held, and another for after its release. libsndfile gives
// only the first, and says that it plays forwards.
void checkAiffLoops(std::string_view instrument, DecodedSound& decoded) {
  enum PlayMode : std::uint8_t { NoLoop, Forwards, BackAndForth };
  if (instrument.size() < 20) return;
  const std::uint64_t held = bigEndianOf(instrument.substr(8, 2));
  if (held == BackAndForth) decoded.loopFault = backwardsLoopFault;
  if (held == NoLoop && bigEndianOf(instrument.substr(14, 2)) != NoLoop)
    decoded.loopFault = "has only a loop for after a key's release, which is not kept";
}

}  // namespace

DecodedSound readWavOrAiff(const SourceFile& file, const ReserveMemory& reserve) {
  if (file.contents.starts_with("RF64")) return readWavOrAiff(asPlainWav(file), reserve);
  const std::string_view format = chunkOf(file, "fmt ");
  DecodedSound decoded = readWithSndfile(file, file.contents, reserve);
  Sound& sound = decoded.sound;
  if (format.empty()) {
    checkAiffLoops(chunkOf(file, "INST"), decoded);
    return decoded;
  }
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

}  // namespace kiln::pipeline
