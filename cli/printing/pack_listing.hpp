#pragma once

#include <optional>

#include "pipeline/base/fact.hpp"

namespace kiln::cli {

// What a pack holds, with every entry checked. Nothing if the file is no pack.
std::optional<pipeline::Fact> listPack(const std::string& path);

}  // namespace kiln::cli
