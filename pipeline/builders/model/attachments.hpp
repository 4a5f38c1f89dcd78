// What a node can carry beside a mesh.
#pragma once

#include "kiln/model.hpp"
#include "pipeline/builders/model/vectors.hpp"
#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

struct CustomProperty {
  std::uint32_t node = 0;
  std::string name;
  PropertyType type = PropertyType::Number;
  std::string text;
  std::vector<double> numbers;
};

struct Attachments {
  std::vector<Camera> cameras;
  std::vector<Light> lights;
  std::vector<CustomProperty> properties;

  // Adds the fields of a Lua or JSON table. Those of a nested one get names such as "loot.gold".
  void addProperties(std::size_t node, Value table, const std::string& prefix = {});
  // Adds lines of the form "name = value", which is how 3ds Max keeps an object's properties.
  void addPropertyLines(std::size_t node, std::string_view lines);

  // Adds those of `more`, at the nodes that `places` has for theirs. It leaves out those whose
  // place is noParent.
  void append(Attachments more, std::span<const std::uint32_t> places);
  // Converts their directions and lengths. `change` is as for inOtherSpace.
  void moveToOtherSpace(const Transform& change);
};

}  // namespace kiln::pipeline
