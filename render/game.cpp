#include "render/game.hpp"

#include <filesystem>

#include <SDL.h>

namespace kiln::render {

std::string installFolderFor(Target target) {
  const std::unique_ptr<char, void (*)(void*)> base(SDL_GetBasePath(), SDL_free);
  const std::string own = base ? base.get() : "./";
  const std::filesystem::path folder(std::u8string(own.begin(), own.end()));
  return own + (exists(folder / "data") || exists(folder / "data.kpack") ? "." : nameOf(target));
}

}  // namespace kiln::render
