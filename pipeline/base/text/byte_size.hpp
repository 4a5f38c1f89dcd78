#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kiln::pipeline {

// "4096", "20 kB", "1.5MiB" and so on up to TB, in any letter case. Nothing for any other text.
std::optional<std::uint64_t> bytesIn(std::string_view text);
// Such as "950 B" and "1.52 MB".
std::string describeBytes(std::uint64_t size);

}  // namespace kiln::pipeline
