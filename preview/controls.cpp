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

// The rest pose comes before the first clip.
void switchClip(int steps, const Preview& shown, Viewpoint& viewpoint) {
  std::vector<std::string_view> names{""};
  for (const auto& [name, file] : shown.asset().clips) names.emplace_back(name);
  const std::ptrdiff_t place = std::ranges::find(names, viewpoint.clip) - names.begin();
  viewpoint.clip = names[(place + steps + std::ssize(names)) % std::ssize(names)];
  viewpoint.time = 0;
  viewpoint.isPlaying = true;
}

void scrubTo(double time, const Preview& shown, Viewpoint& viewpoint) {
  if (const ClipView* clip = shown.clipAt(viewpoint))
    viewpoint.time = std::clamp<double>(time, 0, clip->duration);
  viewpoint.isPlaying = false;
}

// Returns false unless the mouse is on the timeline.
bool scrubWithMouse(int x, int y, const Preview& shown, Size window, Viewpoint& viewpoint) {
  const ClipView* clip = shown.clipAt(viewpoint);
  if (clip == nullptr || std::abs(window.height - timelineRise - y) > lineHeight) return false;
  scrubTo(double{clip->duration} * (x - timelineMargin) /
              std::max(window.width - 2 * timelineMargin, 1),
          shown, viewpoint);
  return true;
}

bool applyKey(SDL_Keycode key, const Preview& shown, Viewpoint& viewpoint) {
  constexpr double turn = 15;
  constexpr double frame = 1.0 / 30;
  switch (key) {
    case SDLK_w: viewpoint.wireframe = !viewpoint.wireframe; break;
    case SDLK_n: viewpoint.normals = !viewpoint.normals; break;
    case SDLK_b: viewpoint.marksBackFaces = !viewpoint.marksBackFaces; break;
    case SDLK_l:
    case SDLK_m: viewpoint.level = (viewpoint.level + 1) % shown.levelCount(); break;
    case SDLK_i: viewpoint.image = (viewpoint.image + 2) % (shown.imageCount() + 1) - 1; break;
    case SDLK_c:
      viewpoint.channel = viewpoint.channel == Channel::Alpha
                              ? Channel::All
                              : static_cast<Channel>(static_cast<int>(viewpoint.channel) + 1);
      break;
    case SDLK_s: viewpoint.skeleton = !viewpoint.skeleton; break;
    case SDLK_SPACE:
      viewpoint.clip.empty() ? switchClip(1, shown, viewpoint)
                             : void(viewpoint.isPlaying = !viewpoint.isPlaying);
      break;
    case SDLK_PAGEUP: switchClip(-1, shown, viewpoint); break;
    case SDLK_PAGEDOWN: switchClip(1, shown, viewpoint); break;
    case SDLK_COMMA: scrubTo(viewpoint.time - frame, shown, viewpoint); break;
    case SDLK_PERIOD: scrubTo(viewpoint.time + frame, shown, viewpoint); break;
    case SDLK_r: viewpoint = {.clip = viewpoint.clip, .text = viewpoint.text}; break;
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

std::vector<std::string_view> helpFor(const Preview& shown) {
  if (shown.flat() != nullptr) return {shown.flat()->help()};
  std::vector<std::string_view> lines{
      "drag: orbit   wheel: zoom   W: wires   N: normals   B: backs   L: level   R: reset"};
  if (shown.asset().shape == PreviewAsset::Shape::Model)
    lines.emplace_back(
        shown.asset().clips.empty()
            ? "S: skeleton"
            : "S: skeleton   space: play   page up, down: clip   comma, full stop: step");
  return lines;
}

bool playOn(double seconds, const Preview& shown, Viewpoint& viewpoint) {
  const ClipView* clip = shown.clipAt(viewpoint);
  if (clip == nullptr || !viewpoint.isPlaying || clip->duration == 0) return false;
  viewpoint.time = std::fmod(viewpoint.time + seconds, clip->duration);
  return true;
}

bool applyEvent(const SDL_Event& event, const Preview& shown, Size window, Viewpoint& viewpoint) {
  if (event.type == SDL_KEYDOWN) return applyKey(event.key.keysym.sym, shown, viewpoint);
  if (event.type == SDL_MOUSEWHEEL) {
    zoom(viewpoint, event.wheel.y);
    return true;
  }
  if (event.type == SDL_MOUSEBUTTONDOWN)
    return scrubWithMouse(event.button.x, event.button.y, shown, window, viewpoint);
  if (event.type != SDL_MOUSEMOTION || event.motion.state == 0) return false;
  if (scrubWithMouse(event.motion.x, event.motion.y, shown, window, viewpoint)) return true;
  const double right = 1.0 * event.motion.xrel / window.height;
  const double down = 1.0 * event.motion.yrel / window.height;
  if (event.motion.state == SDL_BUTTON_LMASK && shown.flat() == nullptr) {
    orbit(viewpoint, 240 * right, 240 * down);
  } else {
    viewpoint.panX += right;
    viewpoint.panY += down;
  }
  return true;
}

}  // namespace kiln::preview
