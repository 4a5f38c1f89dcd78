#include "render/window.hpp"

#include <stdexcept>
#include <string>

#include <SDL.h>

namespace kiln::render {

Video::Video() {
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) failInSdl("cannot open a display");
}

Video::~Video() { SDL_QuitSubSystem(SDL_INIT_VIDEO); }

Window openWindow(const Video& /*video*/, const char* title, Size size, std::uint32_t flags) {
  // With no display SDL settles for a driver whose windows nobody can see or close.
  const std::string driver = SDL_GetCurrentVideoDriver();
  if (driver == "offscreen" || driver == "dummy") throw std::runtime_error("there is no display");
  Window window(SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                                 size.height, flags | SDL_WINDOW_RESIZABLE),
                SDL_DestroyWindow);
  if (!window) failInSdl("cannot open a window");
  return window;
}

void failInSdl(const char* what) {
  throw std::runtime_error(std::string(what) + ": " + SDL_GetError());
}

}  // namespace kiln::render
