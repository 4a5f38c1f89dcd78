#pragma once

// Paths are UTF-8 strings with forward slashes on every host. An asset path is one that is relative
// to a root, stays below it, and has no "." or ".." in it.

#include <optional>
#include <string>
#include <string_view>

#include "pipeline/base/diagnostic.hpp"

namespace kiln::pipeline {

bool isAbsolute(std::string_view path);

// `path` itself if it is absolute. An empty folder is the current one.
std::string joinPath(std::string_view folder, std::string_view path);

// Resolves "." and ".." by the text alone. The current folder comes out as ".".
std::string tidyPath(std::string_view path);

std::string_view folderOf(std::string_view path);
std::string_view fileNameOf(std::string_view path);

// Returns the extension with its dot, or an empty string if there is none.
std::string_view extensionOf(std::string_view path);
// Whether the extension, in any letter case, is in a list such as ".jpg .jpeg".
bool hasExtension(std::string_view path, std::string_view extensions);
std::string replaceExtension(std::string_view path, std::string_view extension);

// The rest of `path` after `folder`, if it is that folder or below it. Both must be tidy.
std::optional<std::string_view> pathBelow(std::string_view folder, std::string_view path);

// The way from `folder` to `path`. Both must be tidy and absolute.
std::string relativePath(std::string_view folder, std::string_view path);

std::string withForwardSlashes(std::string_view path);

// Returns nothing if the path is empty, is absolute, leaves the roots or has a control character.
std::optional<std::string> tryAssetPath(std::string_view written);
std::string assetPath(std::string_view written, const Location& where);

}  // namespace kiln::pipeline
