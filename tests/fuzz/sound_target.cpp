// The runtime's loader of sounds.

#include <fmt/format.h>

#include "kiln/internal/sound_format.hpp"
#include "tests/fuzz/loaders.hpp"
#include "tests/support/cook.hpp"

namespace kiln::pipeline {
namespace {

std::string resealedSound(std::string file) {
  if (!isSealedSound(bytesOf(file))) return file;
  if (file.starts_with("RIFF"))
    return file.replace(file.size() - sizeof(SoundSeal), 8, packed({wavChecksumOf(bytesOf(file))}));
  std::string digits;
  for (const char byte : packed({oggChecksumOf(bytesOf(file))}))
    digits += fmt::format("{:02x}", static_cast<std::uint8_t>(byte));
  return file.replace(oggSealAt, digits.size(), digits);
}

void useSound(const SoundView& sound) {
  useBytes(sound.data);
  requireOfReader(sound.duration() >= 0 && sound.loopEnd <= sound.frameCount,
                  "a loop is outside its sound");
  if (sound.encoding == SoundEncoding::Pcm16 && sound.frameCount > 0)
    sound.sample(sound.frameCount - 1, sound.channelCount - 1);
}

bool runSoundLoader(const std::string& input) {
  return isUsed(viewSound(exactCopy(resealedSound(input))), useSound);
}

Files soundSeeds() {
  // It has four samples of 16 bits, at 8,000 in a second.
  const std::string wav = "RIFF" + packed({44}) + "WAVEfmt " +
                          packed({16, 0x10001, 8000, 16000, 0x100002}) + "data" +
                          packed({8, 0x1000'0100, 0x0100'2000});
  return {{"a.wav", cook("sound", wav, {"loop=true"}).bytes},
          {"a.ogg", cook("sound", wav, {"encoding=ogg"}).bytes}};
}

}  // namespace

const FuzzTarget soundLoaderTarget{"sound_loader", runSoundLoader, soundSeeds};

}  // namespace kiln::pipeline
