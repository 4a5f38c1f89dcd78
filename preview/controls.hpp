#pragma once

#include "preview/preview.hpp"

union SDL_Event;

namespace kiln::preview {

// Returns the lines that name the keys, from the bottom up.
std::vector<std::string_view> helpFor(const Preview& shown);

// Moves a clip that is playing on by some seconds, round and round. Returns false if none is.
bool playOn(double seconds, const Preview& shown, Viewpoint& viewpoint);

// Returns false if the event changes nothing.
bool applyEvent(const SDL_Event& event, const Preview& shown, Size window, Viewpoint& viewpoint);

}  // namespace kiln::preview
