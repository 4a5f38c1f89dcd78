#pragma once

#include "preview/preview.hpp"

union SDL_Event;

namespace kiln::preview {

const char* helpFor(const Preview& shown);

// Returns false if the event changes nothing. `height` is the window's height.
bool applyEvent(const SDL_Event& event, const Preview& shown, int height, Viewpoint& viewpoint);

}  // namespace kiln::preview
