#include <SDL.h>

#include "render/opengl/surface.hpp"
#include "render/window.hpp"

namespace kiln::render::opengl {
namespace {

Window openGlWindow(const Video& video, const char* title, Size size, Version version) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, version.major);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, version.minor);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                      version.isEs ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
    SDL_GL_SetAttribute(channel, 8);
  }
  return openWindow(video, title, size, SDL_WINDOW_OPENGL);
}

class WindowSurface final : public Surface {
 public:
  WindowSurface(const char* title, Size size, Version version)
      : window_(openGlWindow(video_, title, size, version)),
        context_(SDL_GL_CreateContext(window_.get()), SDL_GL_DeleteContext) {
    if (!context_) failInSdl(version.refusal);
    SDL_GL_SetSwapInterval(1);
  }

  Size size() const override {
    Size size;
    SDL_GL_GetDrawableSize(window_.get(), &size.width, &size.height);
    return size;
  }

  void present() override { SDL_GL_SwapWindow(window_.get()); }

 private:
  Video video_;
  Window window_;
  std::unique_ptr<void, void (*)(SDL_GLContext)> context_;
};

}  // namespace

std::unique_ptr<Surface> createWindowSurface(const char* title, Size size, Version version) {
  return std::make_unique<WindowSurface>(title, size, version);
}

}  // namespace kiln::render::opengl
