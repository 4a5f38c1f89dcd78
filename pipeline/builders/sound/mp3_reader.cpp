#include <fmt/format.h>
#include <mpg123.h>

#include "pipeline/builders/codec_library.hpp"
#include "pipeline/builders/sound/sound_reader.hpp"

namespace kiln::pipeline {
namespace {

struct Mpg123 {
  SharedLibrary library = openCodecLibrary(KILN_MPG123_FILE, "MP3");
  KILN_MEMBER_FUNCTION(mpg123_delete);
  KILN_MEMBER_FUNCTION(mpg123_errcode);
  KILN_MEMBER_FUNCTION(mpg123_feed);
  KILN_MEMBER_FUNCTION(mpg123_getformat);
  KILN_MEMBER_FUNCTION(mpg123_id3);
  KILN_MEMBER_FUNCTION(mpg123_length);
  KILN_MEMBER_FUNCTION(mpg123_new);
  KILN_MEMBER_FUNCTION(mpg123_open_feed);
  KILN_MEMBER_FUNCTION(mpg123_param2);
  KILN_MEMBER_FUNCTION(mpg123_read);
  KILN_MEMBER_FUNCTION(mpg123_strerror);
};

std::vector<std::string> tagsOfMp3(const Mpg123& mpg, mpg123_handle* handle) {
  std::vector<std::string> tags;
  mpg123_id3v2* id3 = nullptr;
  if (mpg.mpg123_id3(handle, nullptr, &id3) != MPG123_OK || id3 == nullptr) return tags;
  for (const mpg123_text& it : std::span(id3->extra, id3->extras)) {
    if (it.description.fill > 0 && it.text.fill > 0)
      tags.push_back(fmt::format("{}={}", it.description.p, it.text.p));
  }
  return tags;
}

}  // namespace

DecodedSound readMp3(const SourceFile& file, const ReserveMemory& reserve) {
  static const Mpg123 mpg;
  const std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> handle(
      mpg.mpg123_new("generic", nullptr), mpg.mpg123_delete);
  if (!handle) failToReadSound(file, "libmpg123 was built without its generic decoder");
  // With GAPLESS it leaves out the silence that the encoder has added at both ends.
  mpg.mpg123_param2(handle.get(), MPG123_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_GAPLESS,
                    0);
  mpg.mpg123_open_feed(handle.get());
  mpg.mpg123_feed(handle.get(), reinterpret_cast<const unsigned char*>(file.contents.data()),
                  file.contents.size());

  DecodedSound decoded;
  Sound& sound = decoded.sound;
  std::vector<float> piece(1 << 15);
  // Tags and padding may follow the last frame. The same bytes are damage if more frames follow.
  bool hasLostItsPlace = false;
  for (int status = MPG123_OK; status != MPG123_NEED_MORE && status != MPG123_DONE;) {
    std::size_t size = 0;
    status = mpg.mpg123_read(handle.get(), piece.data(), piece.size() * sizeof(float), &size);
    if (sound.samples.size() + piece.size() > sound.samples.capacity())
      admitSamples(sound.samples.size(), reserve);
    sound.samples.insert(sound.samples.end(), piece.data(), piece.data() + size / sizeof(float));
    if (hasLostItsPlace && size > 0) failToReadSound(file, "the file is damaged in the middle");
    if (status == MPG123_ERR && mpg.mpg123_errcode(handle.get()) == MPG123_RESYNC_FAIL &&
        !hasLostItsPlace) {
      mpg.mpg123_param2(handle.get(), MPG123_RESYNC_LIMIT, -1, 0);
      hasLostItsPlace = true;
      continue;
    }
    if (status == MPG123_ERR)
      failToReadSound(file,
                      fmt::format("the file is damaged: {}", mpg.mpg123_strerror(handle.get())));
    if (status != MPG123_NEW_FORMAT) continue;
    if (!sound.samples.empty()) failToReadSound(file, "its rate or its channels change on the way");
    long rate = 0;
    int channelCount = 0;
    mpg.mpg123_getformat(handle.get(), &rate, &channelCount, nullptr);
    sound = {static_cast<std::uint32_t>(rate), static_cast<std::uint32_t>(channelCount)};
  }
  if (sound.samples.empty()) failToReadSound(file, "the file is damaged or cut short");
  // Only a file whose first frame states its length has one that can be more than was read.
  if (const auto length = mpg.mpg123_length(handle.get());
      length > static_cast<std::int64_t>(sound.frameCount()))
    failToReadSound(
        file, fmt::format("the file is damaged or cut short: it has {} frames, and should have {}",
                          sound.frameCount(), length));
  readLoopTags(tagsOfMp3(mpg, handle.get()), decoded);
  return decoded;
}

}  // namespace kiln::pipeline
