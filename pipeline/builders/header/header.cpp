#include "pipeline/builders/header/header.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/header/header_blocks.hpp"

namespace kiln::pipeline {
namespace {

// A text that the header has a name for: an asset's run-time path, or a name inside an asset.
struct Constant {
  // These are the parts of its name from the outside in. Each has what it stands for, for a
  // message.
  std::vector<std::pair<std::string, std::string>> parts;
  std::string value;
  Location origin;
};

// The names inside "hud.katlas" are in groups such as hud_sprites.
std::vector<Constant> constantsOf(std::span<const BuiltAsset> assets) {
  std::vector<Constant> constants;
  std::string_view previous;
  for (const BuiltAsset& asset : assets) {
    const std::string_view path = asset.path;
    if (std::exchange(previous, path) == path) continue;  // It is the same file for another target.
    Constant constant{{}, runTimePath(path), asset.origin};
    for (const std::string_view part : split(path, '/'))
      constant.parts.emplace_back(
          part, fmt::format("'{}'", std::string_view(path.data(), part.data() + part.size())));
    constants.push_back(constant);
    if (asset.type->namesIn == nullptr || !asset.isMain) continue;
    for (const auto& [group, names] : asset.type->namesIn(asset.summary.bytes)) {
      constant.parts.back() = {fmt::format("{}_{}", replaceExtension(fileNameOf(path), ""), group),
                               fmt::format("the {} of '{}'", group, path)};
      for (const std::string& name : names) {
        constants.push_back({constant.parts, name, asset.origin});
        constants.back().parts.emplace_back(name, fmt::format("'{}' of '{}'", name, path));
      }
    }
  }
  return constants;
}

// All parts of a name but the last are namespaces.
std::string cppConstants(std::span<const Constant> constants) {
  std::map<std::string, CppScope> scopes;
  std::map<std::string, std::string> lines;  // By their namespaces.
  for (const auto& [parts, value, origin] : constants) {
    std::string space = "assets";
    for (const auto& [part, thing] : std::span(parts).first(parts.size() - 1))
      space += "::" + scopes[space].claim(part, thing, origin);
    lines[space] += fmt::format(
        "inline constexpr char {}[] = {};\n",
        scopes[space].claim(parts.back().first, parts.back().second, origin), cppQuoted(value));
  }
  std::string text;
  for (const auto& [space, own] : lines)
    text += fmt::format("namespace {} {{\n{}}}\n\n", space, own);
  return text;
}

// Each is a macro, whose name has all the parts in capitals.
std::string cConstants(std::span<const Constant> constants) {
  CppScope scope;
  std::string text;
  for (const auto& [parts, value, origin] : constants) {
    std::string name = "assets";
    for (const auto& [part, thing] : parts) name += '_' + part;
    text += fmt::format("#define {} {}\n",
                        scope.claim(upperCase(cppName(name)), parts.back().second, origin),
                        cppQuoted(value));
  }
  return text;
}

std::string bodyOfHeader(std::span<const BuiltAsset> assets, HeaderLanguage language) {
  const std::vector<Constant> constants = constantsOf(assets);
  if (language == HeaderLanguage::C) {
    const std::string macros = cConstants(constants);
    return "#include <math.h>\n#include <stddef.h>\n#include <stdint.h>\n\n" + macros +
           blocksOf(assets, language);
  }
  const std::string spaces = cppConstants(constants);
  return fmt::format(
      "#include <array>\n#include <cstddef>\n#include <cstdint>\n#include <limits>\n\n{}namespace "
      "blocks {{\n\n{}\n}}\n",
      spaces, blocksOf(assets, language));
}

}  // namespace

std::string headerFor(std::vector<BuiltAsset> assets, HeaderLanguage language) {
  std::ranges::sort(assets, std::less(),
                    [](const BuiltAsset& it) { return std::tie(it.path, it.target); });
  const std::string body = bodyOfHeader(assets, language);
  return fmt::format(
      "{2} Edit the assets, not this.\n\n#ifndef KILN_HEADER_{0:016X}\n#define "
      "KILN_HEADER_{0:016X}\n\n{1}\n#endif\n",
      hashOf(body).low, body, headerMark);
}

}  // namespace kiln::pipeline
