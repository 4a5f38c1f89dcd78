#pragma once

#include "kiln/render_state.hpp"

namespace kiln::render::opengl {

// Sets all that a RenderState has, whatever was set before. OpenGL ES has no wireframe.
void applyState(const RenderState& state);

}  // namespace kiln::render::opengl
