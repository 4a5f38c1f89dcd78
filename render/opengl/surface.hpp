#pragma once

#include "render/renderer.hpp"

namespace kiln::render::opengl {

// A context, current on this thread, and the place where its frames go.
class Surface {
 public:
  virtual ~Surface() = default;

  virtual Size size() const = 0;
  virtual void present() = 0;
};

struct Version {
  bool isEs;
  int major;
  int minor;
  const char* refusal;
};

constexpr Version versionFor(Target target) {
  if (target == Target::Gles) return {true, 3, 0, "cannot start OpenGL ES 3.0"};
  return {false, 4, 2, "cannot start OpenGL 4.2"};
}

std::unique_ptr<Surface> createWindowSurface(const char* title, Size size, Version version);
// Through EGL, which needs no display.
std::unique_ptr<Surface> createOffscreenSurface(Size size, Version version);

}  // namespace kiln::render::opengl
