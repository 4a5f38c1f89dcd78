#include "pipeline/base/text/json.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

std::string phraseOf(const Json& json) {
  if (json.is_string()) return printable(json.get_ref<const std::string&>());
  if (json.is_number_float()) return fmt::format("{}", json.get<float>());
  if (json.is_primitive()) return json.dump();
  std::vector<std::string> phrases;
  for (const auto& item : json.items()) {
    std::string phrase = phraseOf(item.value());
    if (item.value().is_structured() && !item.value().empty()) phrase = fmt::format("({})", phrase);
    phrases.push_back(json.is_array() ? phrase : fmt::format("{} {}", item.key(), phrase));
  }
  return phrases.empty() ? "none" : join(phrases, ", ");
}

}  // namespace

Json withFields(Json object, const Json& fields) {
  object.update(fields);
  return object;
}

std::string jsonText(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string tableText(const Json& object) {
  std::size_t width = 0;
  for (const auto& field : object.items()) width = std::max(width, field.key().size());
  std::string table;
  for (const auto& field : object.items()) {
    const Json& value = field.value();
    const bool hasRows = value.is_array() && !value.empty() && !value[0].is_number();
    std::string_view label = field.key();
    for (const Json& row : hasRows ? value : Json::array({value}))
      table += fmt::format("{:{}}  {}\n", std::exchange(label, {}), width, phraseOf(row));
  }
  return table;
}

}  // namespace kiln::pipeline
