#pragma once

#include "kiln/sound.hpp"

namespace walk {

// Plays one sound at a time. On a machine with no sound device it stays silent.
class Speaker {
 public:
  Speaker() = default;
  ~Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;

  // It cuts off the sound before, and skips one that is Ogg, for which it has no decoder.
  void play(const kiln::SoundView& sound);

 private:
  std::uint32_t device_ = 0;
  std::pair<std::uint32_t, std::uint32_t> format_;  // The device's rate and its number of channels.
};

}  // namespace walk
