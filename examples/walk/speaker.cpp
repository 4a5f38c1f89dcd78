#include "examples/walk/speaker.hpp"

#include <SDL.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
// SDL's sound needs these parts of Emscripten, and does not say so itself.
EM_JS_DEPS(sdlSound, "$autoResumeAudioContext,$dynCall")
#endif

namespace walk {

Speaker::~Speaker() { SDL_QuitSubSystem(SDL_INIT_AUDIO); }

void Speaker::play(const kiln::SoundView& sound) {
  if (sound.encoding != kiln::SoundEncoding::Pcm16) return;
  if (const std::pair format(sound.rate, sound.channelCount);
      std::exchange(format_, format) != format) {
    const SDL_AudioSpec wanted{.freq = static_cast<int>(sound.rate),
                               .format = AUDIO_S16LSB,
                               .channels = static_cast<Uint8>(sound.channelCount),
                               .samples = 512};
    if (SDL_WasInit(SDL_INIT_AUDIO) == 0) SDL_InitSubSystem(SDL_INIT_AUDIO);
    SDL_CloseAudioDevice(device_);
    device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    SDL_PauseAudioDevice(device_, 0);
  }
  SDL_ClearQueuedAudio(device_);
  SDL_QueueAudio(device_, sound.data.data(), static_cast<Uint32>(sound.data.size()));
}

}  // namespace walk
