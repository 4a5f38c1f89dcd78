// kiln-view. It is a program of its own so that no other command has to load a window system.

#include <thread>

#include <SDL.h>

#include "pipeline/base/system/process.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/base/wire.hpp"
#include "preview/controls.hpp"
#include "preview/window_message.hpp"

namespace kiln::preview {
namespace {

using namespace pipeline;

class Window {
 public:
  explicit Window(WindowMessage first) : viewpoint_(first.start) {
    // With no display SDL settles for a driver whose windows nobody can see or close.
    const std::string driver =
        SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "dummy";
    if (driver == "offscreen" || driver == "dummy")
      fail({}, "there is no display", "--screenshot FILE needs none");
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, driver == "x11" ? "0" : "");
    window_.reset(SDL_CreateWindow((first.title + " - Kiln").c_str(), SDL_WINDOWPOS_CENTERED,
                                   SDL_WINDOWPOS_CENTERED, viewSize.width, viewSize.height,
                                   SDL_WINDOW_RESIZABLE));
    if (!window_) fail({}, std::string("cannot open a window: ") + SDL_GetError());
    take(std::move(first));
  }

  // A change is drawn quickly at first, and smoothly once nothing else happens.
  void run() {
    constexpr int restMilliseconds = 120;
    constexpr int frameMilliseconds = 8;
    std::uint64_t last = SDL_GetTicks64();
    for (bool isRough = true, isMoving = false; !isClosed_;) {
      SDL_Event event;
      bool hasChanged = false;
      for (int got = SDL_WaitEventTimeout(&event, isMoving  ? frameMilliseconds
                                                  : isRough ? restMilliseconds
                                                            : -1);
           got != 0; got = SDL_PollEvent(&event))
        hasChanged |= handle(event);
      const std::uint64_t now = SDL_GetTicks64();
      isMoving = shown_ &&
                 playOn(isMoving ? static_cast<double>(now - last) / 1000 : 0, *shown_, viewpoint_);
      last = now;
      hasChanged |= isMoving;
      if (hasChanged || isRough) draw(hasChanged ? 1 : 2);
      isRough = hasChanged;
    }
  }

 private:
  bool handle(const SDL_Event& event) {
    isClosed_ |= event.type == SDL_QUIT ||
                 (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
    if (event.type == SDL_USEREVENT) {
      take(std::move(
          *std::unique_ptr<WindowMessage>(static_cast<WindowMessage*>(event.user.data1))));
      return true;
    }
    if (event.type == SDL_WINDOWEVENT) {
      return event.window.event == SDL_WINDOWEVENT_EXPOSED ||
             event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED;
    }
    return shown_ && applyEvent(event, *shown_, size_, viewpoint_);
  }

  void take(WindowMessage message) {
    title_ = std::move(message.title);
    errors_ = std::move(message.errors);
    try {
      if (message.asset && viewpoint_.clip.empty()) viewpoint_.clip = message.asset->firstClip;
      if (message.asset) shown_ = std::make_unique<Preview>(std::move(*message.asset));
    } catch (const Failure& failure) {
      errors_ = failure.what();
    }
  }

  void draw(int smoothness) {
    SDL_Surface* surface = SDL_GetWindowSurface(window_.get());
    if (surface == nullptr || surface->w == 0 || surface->h == 0) return;
    size_ = {surface->w, surface->h};
    Canvas canvas = shown_ ? shown_->picture(title_, viewpoint_, size_, smoothness)
                           : Canvas(size_, backdropColor);
    int y = size_.height - 4;
    for (const std::string_view line : shown_ ? helpFor(*shown_) : std::vector<std::string_view>())
      drawText(canvas, 12, y -= lineHeight, line, {140, 147, 160, 255});
    y = 2 * lineHeight;
    for (const std::string_view line : split(errors_, '\n'))
      drawText(canvas, 12, y += lineHeight, line, {255, 110, 100, 255});
    SDL_ConvertPixels(size_.width, size_.height, SDL_PIXELFORMAT_RGBA32, canvas.pixels.data(),
                      4 * size_.width, surface->format->format, surface->pixels, surface->pitch);
    SDL_UpdateWindowSurface(window_.get());
  }

  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_{nullptr, SDL_DestroyWindow};
  Size size_ = viewSize;
  std::unique_ptr<Preview> shown_;
  Viewpoint viewpoint_;
  std::string title_;
  std::string errors_;
  bool isClosed_ = false;
};

void passOnMessages(const ParentLink& parent) {
  while (const auto message = parent.receive()) {
    SDL_Event event{SDL_USEREVENT};
    event.user.data1 = new WindowMessage(fromWire<WindowMessage>(*message));
    SDL_PushEvent(&event);
  }
}

[[noreturn]] void show(int parentId) {
  const ParentLink parent(parentId);
  Window window(fromWire<WindowMessage>(parent.receive().value()));
  std::thread(passOnMessages, std::cref(parent)).detach();
  window.run();
  std::_Exit(0);  // Nothing else can end that thread's read.
}

}  // namespace
}  // namespace kiln::preview

int main(int count, char** words) {
  using namespace kiln::pipeline;
  prepareProcess();
  try {
    if (count != 3 || std::string_view(words[1]) != "--parent")
      fail({}, "this program is a part of `kiln view`", "run: kiln view FILE");
    kiln::preview::show(std::stoi(words[2]));
  } catch (const Failure& failure) {
    print(stderr, render(failure.diagnostic, {}));
  } catch (const std::exception& error) {
    print(stderr, render(errorAt({}, error.what()), {}));
  }
  return 1;
}
