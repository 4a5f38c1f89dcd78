// Loads what level-builder has made. Run it in its own folder.

#include <algorithm>
#include <iostream>

#include <kiln/container.hpp>
#include <kiln/file.hpp>

namespace {

struct Level {
  std::size_t width;
  std::size_t height;
  kiln::Bytes tiles;
};

kiln::Result<Level> viewLevel(kiln::Bytes file) {
  if (file.size() < 2) return kiln::malformed("the level has no size");
  const Level level{std::to_integer<std::size_t>(file[0]), std::to_integer<std::size_t>(file[1]),
                    file.subspan(2)};
  if (level.tiles.size() != level.width * level.height) return kiln::malformed("tiles are missing");
  return level;
}

}  // namespace

int main() {
  const auto level = kiln::load("data/levels/cellar.grid", viewLevel);
  if (!level) {
    std::cerr << kiln::describe(level.error()) << '\n';
    return 1;
  }
  std::cout << level->width << " x " << level->height << " tiles, with "
            << std::ranges::count(level->tiles, std::byte{2}) << " treasures\n";
}
