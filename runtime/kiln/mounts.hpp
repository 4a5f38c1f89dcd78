#pragma once

#include <string>
#include <variant>
#include <vector>

#include "kiln/file.hpp"
#include "kiln/pack.hpp"

namespace kiln {

// Where a game's assets come from. What is added later overrides what came before, file by file.
class Mounts {
 public:
  // Returns nothing if all went well, and NotFound if there is no such file.
  [[nodiscard]] std::optional<Error> addPack(const char* path, Target target);
  // One that has data/ in it, or may have later.
  void addFolder(std::string path);

  // From a pack, a file that is not compressed is neither copied nor allocated, and lasts as long
  // as this does. A damaged one is an error, even if an earlier mount has the path too.
  Result<File> read(std::string_view path) const { return find(path, true); }
  // Reads a native file or a texture. Its view checks it, so this does not hash it as well.
  Result<File> readNative(std::string_view path) const { return find(path, false); }

 private:
  Result<File> find(std::string_view path, bool checks) const;

  std::vector<std::variant<std::string, Loaded<PackView>>> mounts_;
};

}  // namespace kiln
