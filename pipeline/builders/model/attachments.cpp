#include "pipeline/builders/model/attachments.hpp"

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/settings.hpp"

namespace kiln::pipeline {
namespace {

bool isListOfNumbers(Value table) {
  for (const Value entry : table.entries()) {
    if (entry.keyId() != noKey || !entry.isNumber()) return false;
  }
  return true;
}

void addProperty(Attachments& all, std::size_t node, std::string name, Value value) {
  if (value.isTable() && !isListOfNumbers(value)) return all.addProperties(node, value, name + '.');
  if (value.kind() == ValueKind::Nil) return;
  CustomProperty& added = all.properties.emplace_back(
      CustomProperty{static_cast<std::uint32_t>(node), std::move(name)});
  if (value.isTable()) {
    added.type = PropertyType::Numbers;
    for (const Value item : value.items()) added.numbers.push_back(item.number());
  } else if (value.isText()) {
    added.type = PropertyType::Text;
    added.text = value.text();
  } else if (value.kind() == ValueKind::Boolean) {
    added.type = PropertyType::Boolean;
    added.numbers = {value.boolean() ? 1.0 : 0.0};
  } else {
    added.numbers = {value.number()};
  }
}

}  // namespace

void Attachments::addProperties(std::size_t node, Value table, const std::string& prefix) {
  std::size_t count = 0;
  for (const Value entry : table.entries()) {
    if (entry.keyId() == noKey) addProperty(*this, node, prefix + std::to_string(count++), entry);
  }
  for (const Value field : table.fields()) addProperty(*this, node, prefix + field.key(), field);
}

void Attachments::addPropertyLines(std::size_t node, std::string_view lines) {
  for (const std::string_view line : split(lines, '\n')) {
    const auto [name, written] = splitPair(line);
    if (trim(name).empty()) continue;
    const std::string value(trim(written));
    CustomProperty added{static_cast<std::uint32_t>(node),
                         std::string(trim(name)),
                         PropertyType::Number,
                         {},
                         {numberIn(value)}};
    if (name == line || isOneOf(value, "true false")) {
      added.type = PropertyType::Boolean;
      added.numbers = {value == "false" ? 0.0 : 1.0};
    } else if (std::isnan(added.numbers[0])) {
      added = {added.node, added.name, PropertyType::Text, value};
    }
    properties.push_back(std::move(added));
  }
}

void Attachments::append(Attachments more, std::span<const std::uint32_t> places) {
  const auto move = [&](auto& from, auto& to) {
    for (auto& item : from) {
      item.node = places[item.node];
      if (item.node != noParent) to.push_back(std::move(item));
    }
  };
  move(more.cameras, cameras);
  move(more.lights, lights);
  move(more.properties, properties);
}

void Attachments::moveToOtherSpace(const Transform& change) {
  const auto turn = [&](Vector3& it) {
    it = vectorOf(directionOf(glm::dmat3(change) * pointOf(it)));
  };
  const auto scale = [&](float& it) { it = static_cast<float>(it * glm::length(change[0])); };
  for (Camera& camera : cameras) {
    for (Vector3* direction : {&camera.forward, &camera.up}) turn(*direction);
    for (float* length : {&camera.height, &camera.nearPlane, &camera.farPlane}) scale(*length);
  }
  for (Light& light : lights) {
    turn(light.direction);
    scale(light.range);
  }
}

}  // namespace kiln::pipeline
