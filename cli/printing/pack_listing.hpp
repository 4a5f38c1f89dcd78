#pragma once

#include <optional>
#include <string>

#include "pipeline/base/text/json_type.hpp"

namespace kiln::cli {

// What a pack holds, with every entry checked. Nothing if the file is no pack.
std::optional<pipeline::Json> listPack(const std::string& path);

}  // namespace kiln::cli
