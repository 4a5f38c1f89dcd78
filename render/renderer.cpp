#include "render/renderer.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "render/back_ends.hpp"

namespace kiln::render {
namespace {

struct BackEnd {
  Target target;
  std::unique_ptr<Renderer> (*create)(const char* title, Size size, Target target);
};

// The first is the usual one.
constexpr BackEnd backEnds[] = {
#ifdef _WIN32
    {Target::D3d11, d3d11::createRenderer},
#elif defined(__EMSCRIPTEN__)
    {Target::Gles, opengl::createRenderer},
#else
    {Target::OpenGl, opengl::createRenderer},
    {Target::Gles, opengl::createRenderer},
    {Target::Vulkan, vulkan::createRenderer},
#endif
};

std::unique_ptr<Renderer> createFor(Target target, const char* title, Size size) {
  const BackEnd* found = std::ranges::find(backEnds, target, &BackEnd::target);
  if (found == std::end(backEnds))
    throw std::runtime_error(std::string("this program cannot draw with ") + nameOf(target));
  return found->create(title, size, target);
}

}  // namespace

Target usualRendererTarget() { return backEnds[0].target; }

std::optional<Target> rendererTargetNamed(std::string_view name) {
  for (const BackEnd& it : backEnds) {
    if (name == nameOf(it.target)) return it.target;
  }
  return std::nullopt;
}

std::unique_ptr<Renderer> createWindowRenderer(const char* title, Size size, Target target) {
  return createFor(target, title, size);
}

std::unique_ptr<Renderer> createOffscreenRenderer(Size size, Target target) {
  return createFor(target, nullptr, size);
}

}  // namespace kiln::render
