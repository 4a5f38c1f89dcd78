#include "pipeline/builders/model/import/obj/obj_objects.hpp"

#include "pipeline/builders/model/flatten/piece.hpp"

namespace kiln::pipeline {

void addObjects(Geometry whole, std::span<const ObjNames> names, Scene& scene,
                const Location& where) {
  // Some converters start a group for every face, and those are no artist's objects.
  constexpr std::size_t mostObjects = 20'000;
  const bool hasObjects =
      std::ranges::any_of(names, [](const ObjNames& it) { return !it.object.empty(); });
  std::vector<std::pair<std::string_view, std::vector<std::size_t>>> objects;
  std::map<std::string_view, std::size_t> numbers;
  for (std::size_t range = 0; range < names.size(); ++range) {
    const std::string_view name = hasObjects ? names[range].object : names[range].group;
    const auto [known, isNew] = numbers.try_emplace(name, objects.size());
    if (isNew) objects.emplace_back().first = name;
    objects[known->second].second.push_back(range);
  }
  if (objects.empty() || objects.size() > mostObjects) objects = {{}};
  for (const auto& [name, ranges] : objects) {
    scene.nodes.push_back({std::string(name)});
    scene.geometries.push_back(objects.size() == 1 ? std::exchange(whole, {})
                                                   : rangesAlone(whole, ranges));
    scene.addInstance({scene.geometries.size() - 1, scene.nodes.size() - 1}, where);
  }
}

}  // namespace kiln::pipeline
