#include "kiln/c/bridge.hpp"
#include "kiln/sound.hpp"

kiln_status kiln_view_sound(const void* bytes, size_t size, kiln_sound* sound) {
  return kiln::c::viewBytes(bytes, size, sound, kiln::viewSound, [](const kiln::SoundView& it) {
    return kiln_sound{it.data.data(), it.data.size(),  it.encoding == kiln::SoundEncoding::Vorbis,
                      it.rate,        it.channelCount, it.frameCount,
                      it.loopStart,   it.loopEnd};
  });
}
