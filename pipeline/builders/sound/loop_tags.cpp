// No standard says how Ogg, FLAC and MP3 state a loop. These are the tags that RPG Maker and
// SDL_mixer read, and so the ones that composers write.

#include <cmath>
#include <map>

#include <fmt/format.h>

#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/settings.hpp"
#include "pipeline/builders/sound/sound_reader.hpp"

namespace kiln::pipeline {
namespace {

// A value is a number of frames, or a time such as "1:02.5". Returns NaN for anything else.
double framesInTag(std::string_view value, std::uint32_t rate) {
  double number = value.empty() ? NAN : 0;
  for (const std::string_view part : split(value, ':')) number = 60 * number + numberIn(part);
  return value.find_first_of(":.") == std::string_view::npos ? number : std::round(number * rate);
}

}  // namespace

void readLoopTags(std::span<const std::string> tags, DecodedSound& decoded) {
  Sound& sound = decoded.sound;
  std::map<std::string, std::size_t> frames;
  for (const std::string& tag : tags) {
    std::string key = foldKey(splitPair(tag).first);
    std::erase(key, '-');
    if (!isOneOf(key, "loopstart looplength loopend")) continue;
    const double number = framesInTag(trim(splitPair(tag).second), sound.rate);
    if (!(number >= 0 && number <= maxSamples)) {
      decoded.loopFault =
          fmt::format("has the tag '{}', which is neither a number of frames nor a time", tag);
      return;
    }
    frames[key] = static_cast<std::size_t>(number);
  }
  if (frames.empty()) return;
  const std::size_t start = frames["loopstart"];
  sound.loop = {start, frames["looplength"] > 0 ? start + frames["looplength"]
                       : frames["loopend"] > 0  ? frames["loopend"]
                                                : sound.frameCount()};
}

}  // namespace kiln::pipeline
