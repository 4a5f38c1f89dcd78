#pragma once

#include <cstdint>

#include "render/renderer.hpp"

struct SDL_Window;

namespace kiln::render {

// SDL's video system, for as long as this lives.
class Video {
 public:
  Video();
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
  ~Video();
};

using Window = std::unique_ptr<SDL_Window, void (*)(SDL_Window*)>;

// `flags` are the SDL_WindowFlags that the API needs.
Window openWindow(const Video& video, const char* title, Size size, std::uint32_t flags);

// Fails with a message that includes SDL's last error.
[[noreturn]] void failInSdl(const char* what);

}  // namespace kiln::render
