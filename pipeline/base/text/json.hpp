// What a command reports is built once, as JSON, and then shown to a script or to a person.
#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include "pipeline/base/text/json_type.hpp"

namespace kiln::pipeline {

Json withFields(Json object, const Json& fields);

// On one line. A byte that is not UTF-8, as in a file's name, becomes U+FFFD.
std::string jsonText(const Json& json);
// An object as a line for each field, with the values aligned.
std::string tableText(const Json& object);

}  // namespace kiln::pipeline
