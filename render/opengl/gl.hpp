// OpenGL's functions come from libepoxy. In a browser they come from Emscripten, which has only
// those of OpenGL ES 3.0, so code that calls any other stands under `#ifndef __EMSCRIPTEN__`.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl32.h>
#else
#include <epoxy/gl.h>
#endif

namespace kiln::render::opengl {

inline bool isOpenGlEs() {
#ifdef __EMSCRIPTEN__
  return true;
#else
  return !epoxy_is_desktop_gl();
#endif
}

}  // namespace kiln::render::opengl
