#include "pipeline/builders/sound/sound_builder.hpp"

#include <cmath>

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/sound/edits.hpp"
#include "pipeline/builders/sound/sound_inspector.hpp"
#include "pipeline/builders/sound/sound_reader.hpp"
#include "pipeline/builders/sound/sound_writers.hpp"

namespace kiln::pipeline {
namespace {

const Setting soundEncodingSetting{.name = "encoding",
                                   .choices = {"wav", "ogg"},
                                   .fallback = "wav",
                                   .help =
                                       "wav has 16-bit samples, ready to play. ogg is Vorbis, for "
                                       "music: a tenth of the size, but the game decodes it."};
const Setting qualitySetting{.name = "quality",
                             .fallback = "5",
                             .help =
                                 "The quality of an ogg, from 0 to 10. At the default, a source "
                                 "that is Vorbis already is not encoded again unless it is edited.",
                             .refine = [](Words& words, const Location& where) {
                               checkNumber(words[0], "quality", 0, 10, where);
                             }};
const Setting rateSetting{
    .name = "rate",
    .fallback = "0",
    .help = "Resamples to so many frames in a second. With 0 it keeps the source's rate.",
    .refine = [](Words& words, const Location& where) {
      if (words[0] != "0") checkWholeNumber(words[0], "rate", 4000, 384000, where);
    }};
const Setting monoSetting = flagSetting(
    "mono", false, "Mix all channels into one, for a sound that the game places in space.");
const Setting loudnessSetting{
    .name = "loudness",
    .fallback = "keep",
    .help = "Sets the loudness in LUFS, such as -18, as ITU-R BS.1770 measures it.",
    .refine =
        [](Words& words, const Location& where) {
          if (words[0] != "keep") checkNumber(words[0], "loudness", -60, -1, where);
        },
    .isName = true};
const Setting trimSilenceSetting =
    flagSetting("trim_silence", false,
                "Cut what is quieter than -60 dB off both ends, but never into the loop.");
const Setting soundLoopSetting{
    .name = "loop",
    .shape = Setting::Shape::List,
    .help =
        "Replaces the file's own loop: true for the whole sound, false for none, or { START, END } "
        "in the source's frames.",
    .refine = [](Words& words, const Location& where) {
      if (words.empty() || words == Words{"true"} || words == Words{"false"}) return;
      if (words.size() != 2)
        fail(where, "loop takes true, false, or two numbers", "write loop = { START, END }");
      for (std::string& word : words)
        checkWholeNumber(word, "a loop's frame", 0, maxSamples, where);
    }};

const Warning badLoopWarning{
    "bad_loop",
    "A sound's file has a loop that lies outside it or does not play forwards, or has several.",
    true};
const Warning tooLoudWarning{"too_loud",
                             "A sound would clip, so it is turned down. That is a loss if it then "
                             "misses the loudness that was set."};

void chooseLoop(DecodedSound& source, const Job& job, Context& context) {
  Sound& sound = source.sound;
  const std::span<const std::string> words = job.settings.words(soundLoopSetting);
  if (words.size() == 1)
    sound.loop =
        words[0] == "true" ? std::optional(SoundLoop{0, sound.frameCount()}) : std::nullopt;
  if (words.size() == 2)
    sound.loop = {static_cast<std::size_t>(numberIn(words[0])),
                  static_cast<std::size_t>(numberIn(words[1]))};
  if (sound.loop &&
      (sound.loop->start >= sound.loop->end || sound.loop->end > sound.frameCount())) {
    source.loopFault = fmt::format("loops from frame {} to {}, and has {} frames",
                                   sound.loop->start, sound.loop->end, sound.frameCount());
    if (!words.empty()) fail({}, fmt::format("'{}' {}", job.source, source.loopFault));
    sound.loop.reset();
  }
  if (words.empty() && !source.loopFault.empty())
    context.report(badLoopWarning.at({}, fmt::format("'{}' {}", job.source, source.loopFault),
                                     "mend the file, or give it the setting loop"));
}

// Returns whether it has changed anything.
bool edit(Sound& sound, const Settings& settings, Context& context) {
  const std::tuple before(sound.rate, sound.samples.size());
  if (settings.flag(monoSetting)) {
    const float peak = peakOf(sound);
    mixToMono(sound);
    if (peakOf(sound) < peak / 100)
      fail({}, "the sound's channels cancel each other out, so in mono it would be silent",
           "export only one of its channels");
  }
  if (settings.flag(trimSilenceSetting)) trimSilence(sound);
  if (const std::uint32_t rate = settings.wholeNumber(rateSetting);
      rate != 0 && rate != sound.rate) {
    admitSamples(sound.samples.size() * rate / sound.rate + sound.samples.size(),
                 [&](std::uint64_t bytes) { context.reserveMemory(bytes); });
    resample(sound, rate);
  }
  const double wanted = settings.number(loudnessSetting);
  const std::optional<double> loudness = std::isnan(wanted) ? std::nullopt : loudnessOf(sound);
  if (loudness) amplify(sound, std::pow(10, (wanted - *loudness) / 20));
  return loudness || before != std::tuple(sound.rate, sound.samples.size());
}

void reportTurningDown(double factor, const Job& job, Context& context) {
  const double decibels = -20 * std::log10(factor);
  const double wanted = job.settings.number(loudnessSetting);
  if (!std::isnan(wanted) && decibels >= 0.1) {
    context.report(tooLoudWarning.lossAt(
        {}, fmt::format("'{}' would clip at {} LUFS", job.source, wanted),
        fmt::format("set loudness to {} or less", std::floor(wanted - decibels))));
  } else if (factor < 1) {
    context.report(tooLoudWarning.at(
        {}, fmt::format("'{}' would clip, so it is turned down by {:.2f} dB", job.source, decibels),
        "export it more quietly, or give it a loudness"));
  }
}

// Returns the factor by which it has turned the sound down.
double fitToFullScale(Sound& sound) {
  const double factor = 1 / std::max<double>(peakOf(sound), 1);
  if (factor < 1) amplify(sound, factor);
  return factor;
}

// Vorbis moves the peaks, so each try is decoded again, as the game will.
std::string encodeUnclipped(Sound& sound, double& factor, double quality) {
  for (double headroom = 0.99;; headroom *= headroom) {
    std::string file = oggFileOf(readOggStream({{}, encodeVorbis(sound, quality)}), sound);
    const float peak = peakOf(readSound({{}, file}, [](std::uint64_t /*bytes*/) {}).sound);
    if (peak <= 1) return file;
    amplify(sound, headroom / peak);
    factor *= headroom / peak;
  }
}

// Other programs go by a file's extension, so an output that has one of a sound decides the
// encoding.
bool encodesAsOgg(const Job& job) {
  const std::string path = outputPathOf(soundType, job);
  const std::string extension = lowerCase(extensionOf(path));
  const std::string_view encoding = job.settings.word(soundEncodingSetting);
  if (extension == ".ogg" && job.settings.find(soundEncodingSetting.name) == nullptr) return true;
  if (isOneOf(extension, soundType.extensions) && extension.substr(1) != encoding)
    fail({}, fmt::format("the output '{}' would hold a {} file", fileNameOf(path), encoding),
         "end its name with .wav, or with .ogg for the encoding ogg");
  return encoding == "ogg";
}

std::string buildSound(const Job& job, Context& context) {
  const SourceFile file = context.read(job.source);
  DecodedSound source = readSound(file, [&](std::uint64_t bytes) { context.reserveMemory(bytes); });
  Sound& sound = source.sound;
  chooseLoop(source, job, context);
  const bool isEdited = edit(sound, job.settings, context);
  const bool makesOgg = encodesAsOgg(job);
  if (makesOgg && !hasUsualSpeakers(sound))
    fail({},
         fmt::format("Ogg has other speakers for {} channels than '{}' has", sound.channelCount,
                     job.source),
         "keep it as wav, or export it as stereo or 5.1");
  if (makesOgg && source.vorbis && !isEdited &&
      job.settings.word(qualitySetting) == qualitySetting.fallback) {
    // Encoding it again would lose more than its peaks do.
    if (const float peak = peakOf(sound); peak > 1)
      context.report(tooLoudWarning.at(
          {},
          fmt::format("'{}' is kept as it is, and peaks {:.2f} dB above full scale", job.source,
                      20 * std::log10(peak)),
          "decode it to floats, or give it a loudness"));
    return oggFileOf(*source.vorbis, sound);
  }
  double factor = fitToFullScale(sound);
  std::string built = makesOgg ? encodeUnclipped(sound, factor, job.settings.number(qualitySetting))
                               : wavFileOf(sound);
  reportTurningDown(factor, job, context);
  return built;
}

std::string soundPath(const Job& job) {
  return replaceExtension(job.source, fmt::format(".{}", job.settings.word(soundEncodingSetting)));
}

}  // namespace

const AssetType soundType{
    .name = "sounds",
    .singular = "sound",
    .extensions = ".wav .ogg .oga .opus .flac .mp3 .aif .aiff .aifc",
    .builtExtensions = ".wav .ogg",
    .settings = {&soundEncodingSetting, &qualitySetting, &rateSetting, &monoSetting,
                 &loudnessSetting, &trimSilenceSetting, &soundLoopSetting},
    .warnings = {&badLoopWarning, &tooLoudWarning},
    .readsOutputPath = true,
    .main = {.outputPath = soundPath, .build = buildSound, .sharing = Sharing::AcrossTargets},
    .inspector = &soundInspector};

}  // namespace kiln::pipeline
