#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kiln::pipeline {

// A '+' stays, and so does a '%' that starts no escape.
std::string percentDecoded(std::string_view uri);

inline bool isDataUri(std::string_view uri) { return uri.starts_with("data:"); }
// Nothing unless it is in base64.
std::optional<std::string> bytesOfDataUri(std::string_view uri);

std::string dataUriOf(std::string_view mediaType, std::string_view bytes);

}  // namespace kiln::pipeline
