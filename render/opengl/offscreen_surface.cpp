#include <stdexcept>
#include <string>

#define EGL_NO_X11
#include <epoxy/egl.h>

#include "render/opengl/surface.hpp"

namespace kiln::render::opengl {
namespace {

// Mesa has a platform that needs no window system; other drivers fall back by themselves.
EGLDisplay findDisplay() {
  if (!epoxy_has_egl()) throw std::runtime_error("drawing without a window needs libEGL");
  if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
    return eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  }
  return eglGetDisplay(EGL_DEFAULT_DISPLAY);
}

void closeDisplay(EGLDisplay display) {
  eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglTerminate(display);  // Frees its context, too.
}

class OffscreenSurface final : public Surface {
 public:
  OffscreenSurface(Size size, Version version)
      : size_(size), display_(findDisplay(), closeDisplay) {
    // The profile is core by default.
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, version.major,
                                 EGL_CONTEXT_MINOR_VERSION, version.minor, EGL_NONE};
    EGLContext context = EGL_NO_CONTEXT;
    if (eglInitialize(display_.get(), nullptr, nullptr) &&
        eglBindAPI(version.isEs ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) {
      context = eglCreateContext(display_.get(), EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    }
    if (context == EGL_NO_CONTEXT ||
        !eglMakeCurrent(display_.get(), EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
      throw std::runtime_error(std::string(version.refusal) + " through EGL");
    }
  }

  Size size() const override { return size_; }
  void present() override { throw std::logic_error("only a window can present"); }

 private:
  Size size_;
  std::unique_ptr<void, void (*)(EGLDisplay)> display_;
};

}  // namespace

std::unique_ptr<Surface> createOffscreenSurface(Size size, Version version) {
  return std::make_unique<OffscreenSurface>(size, version);
}

}  // namespace kiln::render::opengl
