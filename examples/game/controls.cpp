#include "examples/game/controls.hpp"

#include <bitset>

#include <SDL.h>

namespace sample {

Input readInput() {
  Input input;
  // A tap that starts and ends between two frames still counts for one.
  std::bitset<SDL_NUM_SCANCODES> tapped;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    input.quit |= event.type == SDL_QUIT;
    if (event.type != SDL_KEYDOWN || event.key.repeat != 0) continue;
    const SDL_Keycode key = event.key.keysym.sym;
    tapped.set(event.key.keysym.scancode);
    input.quit |= key == SDLK_ESCAPE;
    const bool bothControls = (event.key.keysym.mod & KMOD_CTRL) == KMOD_CTRL;
    if ((key == SDLK_LCTRL || key == SDLK_RCTRL) && !bothControls) ++input.meshSwitches;
    if (key == SDLK_SPACE) ++input.planeSwitches;
  }

  const Uint8* held = SDL_GetKeyboardState(nullptr);
  const auto down = [&](SDL_Scancode key) { return held[key] != 0 || tapped[key] ? 1.0F : 0.0F; };
  input.objectDirection = {down(SDL_SCANCODE_D) - down(SDL_SCANCODE_A),
                           down(SDL_SCANCODE_W) - down(SDL_SCANCODE_S)};
  input.cameraDirection = {down(SDL_SCANCODE_RIGHT) - down(SDL_SCANCODE_LEFT),
                           down(SDL_SCANCODE_UP) - down(SDL_SCANCODE_DOWN)};
  return input;
}

}  // namespace sample
