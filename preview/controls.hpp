#pragma once

#include "preview/exhibit.hpp"

union SDL_Event;

namespace kiln::preview {

const char* helpFor(const Exhibit& exhibit);

// False if the event changes nothing. `height` is the window's.
bool applyEvent(const SDL_Event& event, const Exhibit& exhibit, int height, Viewpoint& viewpoint);

}  // namespace kiln::preview
