// Each back end makes a renderer with a window of this title, or with none if the title is null.
// renderer.cpp has the table of those that this system's programs are linked with.
#pragma once

#include "render/renderer.hpp"

// clang-format off
namespace kiln::render::d3d11 { std::unique_ptr<Renderer> createRenderer(const char* title, Size size, Target target); }
namespace kiln::render::opengl { std::unique_ptr<Renderer> createRenderer(const char* title, Size size, Target target); }
namespace kiln::render::vulkan { std::unique_ptr<Renderer> createRenderer(const char* title, Size size, Target target); }
// clang-format on
