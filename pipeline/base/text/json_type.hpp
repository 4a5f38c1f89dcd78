// The name Json alone, for headers. json.hpp has its definition, which is slow to compile.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace kiln::pipeline {

// An object keeps its fields in the order that they were added. Fractions are floats, as in Kiln's
// files, so that 0.1 prints as 0.1.
using Json = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool,
                                  std::int64_t, std::uint64_t, float>;

}  // namespace kiln::pipeline
