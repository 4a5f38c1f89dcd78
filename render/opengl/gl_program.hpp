// Compiling and linking, with the driver's own words in each error.
#pragma once

#include "kiln/shader.hpp"
#include "render/opengl/object.hpp"

namespace kiln::render::opengl {

Object compile(const ShaderView& view);
void link(GLuint program);

}  // namespace kiln::render::opengl
