#include "pipeline/builders/header/header.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/header/cpp_names.hpp"
#include "pipeline/builders/header/header_blocks.hpp"

namespace kiln::pipeline {
namespace {

// A namespace for each folder, and a constant for each file. The names inside "hud.katlas" are in
// namespaces such as hud_sprites.
std::string pathsOf(std::span<const BuiltAsset> assets) {
  std::map<std::string, CppScope> scopes;
  std::map<std::string, std::string> constants;  // By their namespaces.
  std::string_view previous;
  for (const BuiltAsset& asset : assets) {
    const std::string_view path = asset.path;
    if (std::exchange(previous, path) == path) continue;  // For another target.
    const auto claim = [&](const std::string& space, std::string_view part) {
      return scopes[space].claim(
          part, fmt::format("'{}'", std::string_view(path.data(), part.data() + part.size())),
          asset.origin);
    };
    std::string space = "assets";
    for (const std::string_view folder : split(folderOf(path), '/'))
      space += "::" + claim(space, folder);
    constants[space] += fmt::format("inline constexpr char {}[] = {};\n",
                                    claim(space, fileNameOf(path)), cppQuoted(runTimePath(path)));
    if (asset.type->namesIn == nullptr || !asset.isMain) continue;
    for (const auto& [group, names] : asset.type->namesIn(asset.summary.bytes)) {
      const std::string inner =
          space + "::" +
          scopes[space].claim(fmt::format("{}_{}", replaceExtension(fileNameOf(path), ""), group),
                              fmt::format("the {} of '{}'", group, path), asset.origin);
      for (const std::string& name : names)
        constants[inner] += fmt::format(
            "inline constexpr char {}[] = {};\n",
            scopes[inner].claim(name, fmt::format("'{}' of '{}'", name, path), asset.origin),
            cppQuoted(name));
    }
  }
  std::string text;
  for (const auto& [space, lines] : constants)
    text += fmt::format("namespace {} {{\n{}}}\n\n", space, lines);
  return text;
}

}  // namespace

std::string headerFor(std::vector<BuiltAsset> assets) {
  std::ranges::sort(assets, std::less(),
                    [](const BuiltAsset& it) { return std::tie(it.path, it.target); });
  const std::string paths = pathsOf(assets);
  const std::string body =
      fmt::format("{}namespace blocks {{\n\n{}\n}}\n", paths, blocksOf(assets));
  return fmt::format(R"({2} Edit the assets, not this.

#ifndef KILN_HEADER_{0:016X}
#define KILN_HEADER_{0:016X}

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

{1}
#endif
)",
                     hashOf(body).low, body, headerMark);
}

}  // namespace kiln::pipeline
