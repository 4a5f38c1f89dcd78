#include "preview/controls.hpp"

#include <algorithm>
#include <cmath>

#include <SDL.h>

namespace kiln::preview {
namespace {

void orbit(Viewpoint& viewpoint, double right, double down) {
  viewpoint.yaw -= right;
  viewpoint.pitch = std::clamp(viewpoint.pitch + down, -90.0, 90.0);
}

// About the middle of the window.
void zoom(Viewpoint& viewpoint, int steps) {
  const double factor =
      std::clamp(viewpoint.zoom * std::pow(1.25, steps), 0.1, 500.0) / viewpoint.zoom;
  for (double* scaled : {&viewpoint.zoom, &viewpoint.panX, &viewpoint.panY}) *scaled *= factor;
}

bool applyKey(SDL_Keycode key, const Preview& shown, Viewpoint& viewpoint) {
  constexpr double turn = 15;
  switch (key) {
    case SDLK_w: viewpoint.wireframe = !viewpoint.wireframe; break;
    case SDLK_n: viewpoint.normals = !viewpoint.normals; break;
    case SDLK_b: viewpoint.marksBackFaces = !viewpoint.marksBackFaces; break;
    case SDLK_l:
    case SDLK_m: viewpoint.level = (viewpoint.level + 1) % shown.levelCount(); break;
    case SDLK_c:
      viewpoint.channel = viewpoint.channel == Channel::Alpha
                              ? Channel::All
                              : static_cast<Channel>(static_cast<int>(viewpoint.channel) + 1);
      break;
    case SDLK_r: viewpoint = {}; break;
    case SDLK_LEFT: orbit(viewpoint, -turn, 0); break;
    case SDLK_RIGHT: orbit(viewpoint, turn, 0); break;
    case SDLK_UP: orbit(viewpoint, 0, -turn); break;
    case SDLK_DOWN: orbit(viewpoint, 0, turn); break;
    case SDLK_EQUALS:
    case SDLK_PLUS: zoom(viewpoint, 1); break;
    case SDLK_MINUS: zoom(viewpoint, -1); break;
    default: return false;
  }
  return true;
}

}  // namespace

const char* helpFor(const Preview& shown) {
  return shown.isTexture()
             ? "drag: move   wheel: zoom   M: mip   C: channel   R: reset"
             : "drag: orbit   wheel: zoom   W: wires   N: normals   B: backs   L: level   R: reset";
}

bool applyEvent(const SDL_Event& event, const Preview& shown, int height, Viewpoint& viewpoint) {
  if (event.type == SDL_KEYDOWN) return applyKey(event.key.keysym.sym, shown, viewpoint);
  if (event.type == SDL_MOUSEWHEEL) {
    zoom(viewpoint, event.wheel.y);
    return true;
  }
  if (event.type != SDL_MOUSEMOTION || event.motion.state == 0) return false;
  const double right = 1.0 * event.motion.xrel / height;
  const double down = 1.0 * event.motion.yrel / height;
  if (event.motion.state == SDL_BUTTON_LMASK && !shown.isTexture()) {
    orbit(viewpoint, 240 * right, 240 * down);
  } else {
    viewpoint.panX += right;
    viewpoint.panY += down;
  }
  return true;
}

}  // namespace kiln::preview
