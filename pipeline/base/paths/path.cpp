#include "pipeline/base/paths/path.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

// "/", a drive's "C:/" or a network's "//"; empty if the path is relative.
std::string_view rootOf(std::string_view path) {
  if (path.size() > 2 && isNameStart(path[0]) && path.substr(1, 2) == ":/")
    return path.substr(0, 3);
  const std::size_t slashes = std::min(path.find_first_not_of('/'), path.size());
  return path.substr(0, slashes > 2 ? 1 : slashes);
}

}  // namespace

bool isAbsolute(std::string_view path) { return !rootOf(path).empty(); }

std::string joinPath(std::string_view folder, std::string_view path) {
  if (folder.empty() || isAbsolute(path)) return std::string(path);
  std::string joined;
  joined.reserve(folder.size() + 1 + path.size());
  joined.append(folder);
  if (!path.empty() && !folder.ends_with('/')) joined += '/';
  return joined.append(path);
}

std::string tidyPath(std::string_view path) {
  const std::string_view root = rootOf(path);
  std::vector<std::string_view> names;
  for (const std::string_view name : split(path.substr(root.size()), '/')) {
    if (name == ".." && !names.empty() && names.back() != "..") {
      names.pop_back();
    } else if (!name.empty() && name != ".") {
      names.push_back(name);
    }
  }
  const std::string tidy = std::string(root) + join(names, "/");
  return tidy.empty() ? "." : tidy;
}

std::string_view folderOf(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  const std::string_view root = rootOf(path);
  if (slash == std::string_view::npos || path == root) return {};
  if (slash >= root.size()) return path.substr(0, slash);
  return root == "//" ? std::string_view() : root;  // No ".." leads from one server to another.
}

std::string_view fileNameOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view extensionOf(std::string_view path) {
  const std::string_view name = fileNameOf(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? std::string_view() : name.substr(dot);
}

bool hasExtension(std::string_view path, std::string_view extensions) {
  return isOneOf(lowerCase(extensionOf(path)), extensions);
}

std::string replaceExtension(std::string_view path, std::string_view extension) {
  path.remove_suffix(extensionOf(path).size());
  return std::string(path).append(extension);
}

std::optional<std::string_view> pathBelow(std::string_view folder, std::string_view path) {
  if (!path.starts_with(folder)) return std::nullopt;
  const std::string_view rest = path.substr(folder.size());
  if (rest.empty() || folder.ends_with('/')) return rest;
  if (rest.starts_with('/')) return rest.substr(1);
  return std::nullopt;
}

std::string relativePath(std::string_view folder, std::string_view path) {
  std::string up;
  for (; !folder.empty(); folder = folderOf(folder)) {
    if (const auto rest = pathBelow(folder, path)) return tidyPath(up.append(*rest));
    up += "../";
  }
  return std::string(path);  // On another drive.
}

std::string withForwardSlashes(std::string_view path) {
  std::string result(path);
  std::ranges::replace(result, '\\', '/');
  return result;
}

std::optional<std::string> tryAssetPath(std::string_view written) {
  std::string path = tidyPath(withForwardSlashes(written));
  const bool leaves = isAbsolute(path) || pathBelow("..", path);
  if (leaves || path == "." || std::ranges::any_of(path, isControl)) return std::nullopt;
  return path;
}

std::string assetPath(std::string_view written, const Location& where) {
  if (auto path = tryAssetPath(written)) return std::move(*path);
  if (std::ranges::any_of(written, isControl)) {
    fail(where, fmt::format("the path '{}' has a control character", written),
         R"(a backslash in quotes starts an escape, such as \t: write / or \\ in its place)");
  }
  if (tidyPath(written) == ".") fail(where, "the path is empty", "name a file below a root");
  fail(where, fmt::format("the path '{}' leaves the roots", written),
       "write it relative to a root, and add that folder to settings.roots if it is not one");
}

}  // namespace kiln::pipeline
