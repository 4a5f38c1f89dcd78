#pragma once

#include "preview/preview.hpp"

union SDL_Event;

namespace kiln::preview {

const char* helpFor(const Preview& shown);

// False if the event changes nothing. `height` is the window's.
bool applyEvent(const SDL_Event& event, const Preview& shown, int height, Viewpoint& viewpoint);

}  // namespace kiln::preview
