#include "pipeline/builders/sound/sound_inspector.hpp"

#include <cmath>

#include <fmt/format.h>

#include "kiln/internal/sound_format.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/sound/edits.hpp"
#include "pipeline/builders/sound/sound_reader.hpp"

namespace kiln::pipeline {
namespace {

void addSoundFacts(const BuiltFile& file, Json& facts) {
  const SoundView view = file.checked(viewSound(file.bytes));
  const Sound sound =
      readSound({{}, {asText(file.bytes), nullptr}}, [](std::uint64_t /*bytes*/) {}).sound;
  facts.update({{"format", view.encoding == SoundEncoding::Pcm16 ? "wav" : "ogg"},
                {"duration", view.duration()},
                {"rate", view.rate},
                {"channels", view.channelCount},
                {"frames", view.frameCount}});
  if (view.loopEnd > 0) facts.update({{"loop_start", view.loopStart}, {"loop_end", view.loopEnd}});
  const auto rounded = [](double decibels) { return std::round(100 * decibels) / 100; };
  if (const float peak = peakOf(sound); peak > 0) facts["peak_db"] = rounded(20 * std::log10(peak));
  if (const auto loudness = loudnessOf(sound)) facts["loudness"] = rounded(*loudness);
}

void addSoundFields(const BuiltFile& file, std::vector<Field>& fields) {
  if (file.checked(viewSound(file.bytes)).encoding == SoundEncoding::Vorbis) {
    fields = {
        {file.bytes.first(oggSealAt), "Vorbis: identification, and the start of the comments"},
        {file.bytes.subspan(oggSealAt, 2 * sizeof(SoundSeal)), "seal, in hexadecimal"},
        {file.bytes.subspan(oggSealAt + 2 * sizeof(SoundSeal)),
         "Vorbis: loop tags, setup and audio"}};
    return;
  }
  fields.push_back({file.bytes.first(12), "magic: RIFF; size; WAVE"});
  for (Bytes rest = file.bytes.subspan(12); rest.size() >= 8;
       rest = rest.subspan(8 + fields.back().bytes.size())) {
    const std::string_view name = asText(rest.first(4));
    fields.push_back({rest.first(8), fmt::format("chunk: {}; size", printable(name))});
    fields.push_back(
        {rest.subspan(8, std::min<std::size_t>(recordAt<std::uint32_t>(rest, 4), rest.size() - 8)),
         name == "data"   ? "samples"
         : name == "smpl" ? "loop"
         : name == "KILN" ? "seal: checksum, rate, channels, frames, loop, offset"
                          : "format"});
  }
}

}  // namespace

const Inspector soundInspector{isSealedSound, addSoundFacts, addSoundFields};

}  // namespace kiln::pipeline
