#pragma once

#include "render/renderer.hpp"

namespace kiln::render::opengl {

// An OpenGL 4.2 core context, current on this thread, and the place where its frames go.
class Surface {
 public:
  virtual ~Surface() = default;

  virtual Size size() const = 0;
  virtual void present() = 0;
};

std::unique_ptr<Surface> createWindowSurface(const char* title, Size size);
// Through EGL, which needs no display.
std::unique_ptr<Surface> createOffscreenSurface(Size size);

inline constexpr int majorVersion = 4;
inline constexpr int minorVersion = 2;

}  // namespace kiln::render::opengl
