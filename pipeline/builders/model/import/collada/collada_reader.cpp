#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/collada/collada_animation.hpp"
#include "pipeline/builders/model/import/collada/collada_attachments.hpp"
#include "pipeline/builders/model/import/collada/collada_controller.hpp"
#include "pipeline/builders/model/import/collada/collada_material.hpp"
#include "pipeline/builders/model/import/collada/collada_transform.hpp"
#include "pipeline/builders/model/import/importers.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::size_t maxColladaDepth = 10'000;

// An <asset> may say only some of it, and then the rest is as it was.
Conventions conventionsIn(const ColladaFile& file, XmlElement asset, Conventions conventions) {
  if (const std::string_view metres = attributeOf(asset.child("unit"), "meter"); !metres.empty()) {
    std::string word(trim(metres));
    std::ranges::replace(word, ',', '.');
    conventions.metresPerUnit = numberIn(word);
    if (!(conventions.metresPerUnit > 0))
      file.reject(asset.child("unit"), fmt::format("has '{}' metres", metres));
  }
  if (const std::string up = lowerCase(trim(asset.child_value("up_axis")));
      isOneOf(up, "x_up y_up z_up"))
    conventions.axes = axesWithUp(up[0] - 'x');
  return conventions;
}

class ColladaReader {
 public:
  explicit ColladaReader(SourceFile file) : file_(std::move(file)) {}

  Scene read() && {
    const XmlElement root = file_.root();
    scene_.conventions = conventionsIn(file_, root.child("asset"), {.hasSrgbColors = true});
    const XmlElement chosen = root.child("scene").child("instance_visual_scene");
    addNodes(chosen ? file_.follow(chosen, "url", "visual_scene")
                    : root.child("library_visual_scenes").child("visual_scene"));
    for (std::size_t place = 1; place < elements_.size(); ++place) {
      for (const XmlElement child : elements_[place].children()) {
        if (isOneOf(child.name(), "instance_controller instance_geometry"))
          addInstances(child, place);
      }
      addColladaAttachments(file_, elements_[place], place, scene_);
    }
    addColladaClips(file_, targets_, scene_);
    return std::move(scene_);
  }

 private:
  // A geometry whose primitives have been moved to the scene, where they start at `firstNumber`.
  struct AddedGeometry : ControlledGeometry {
    std::size_t firstNumber = 0;
  };

  // An <instance_node> stands for a copy of another node, with all that is below that.
  void addNodes(XmlElement top) {
    struct Visit {
      XmlElement node;
      std::size_t parent;
      std::size_t depth;
    };
    std::vector<Visit> left;
    const auto queueChildren = [&](XmlElement parent, std::size_t place, std::size_t depth) {
      for (XmlElement child = parent.last_child(); child; child = child.previous_sibling()) {
        if (isNamed(child, "node")) left.push_back({child, place, depth});
        if (isNamed(child, "instance_node"))
          left.push_back({file_.follow(child, "url", "node visual_scene"), place, depth});
      }
    };
    for (queueChildren(top, 0, 0); !left.empty();) {
      const auto [node, parent, depth] = left.back();
      left.pop_back();
      if (depth > maxColladaDepth || scene_.nodes.size() + left.size() > maxInstances)
        file_.reject(
            node,
            fmt::format(
                "holds itself, or takes the model past the limit of {} nodes or a depth of {}",
                maxInstances, maxColladaDepth));
      addNode(node, parent);
      queueChildren(node, scene_.nodes.size() - 1, depth + 1);
    }
  }

  void addNode(XmlElement node, std::size_t parent) {
    SceneNode added{nameOrIdOf(node), parent, productOf(stepsOfNode(file_, node)),
                    scene_.nodes[parent].isHidden};
    requireSameConventions(node);
    for (const XmlElement extra : node.children("extra")) {
      for (const XmlElement technique : extra.children())
        added.isHidden |= isOneOf(trim(technique.child_value("visibility")), "0 false");
    }
    for (const char* key : {"sid", "id", "name"}) {
      if (!attributeOf(node, key).empty())
        placesByName_[key].emplace(attributeOf(node, key), scene_.nodes.size());
    }
    targets_.nodes.emplace(node, scene_.nodes.size());
    scene_.nodes.push_back(std::move(added));
    elements_.push_back(node);
  }

  void requireSameConventions(XmlElement element) const {
    const Conventions own = conventionsIn(file_, element.child("asset"), scene_.conventions);
    if (own.metresPerUnit != scene_.conventions.metresPerUnit ||
        own.axes != scene_.conventions.axes)
      file_.reject(element,
                   "has another unit or up axis than the file, and Kiln takes one of each");
  }

  // A sid need be unique only below the nodes that the instance names as its skeleton.
  std::size_t placeOfJoint(std::string_view name, XmlElement instance) {
    const auto isInSkeleton = [&](std::size_t place) {
      for (; place != 0; place = scene_.nodes[place].parent) {
        for (const XmlElement top : instance.children("skeleton")) {
          if (file_.find(top.child_value(), "node") == elements_[place]) return true;
        }
      }
      return false;
    };
    for (const char* key : {"sid", "id", "name"}) {
      const auto [first, end] = placesByName_[key].equal_range(name);
      if (first == end) continue;
      const auto found =
          std::next(first) == end
              ? first
              : std::find_if(first, end, [&](const auto& it) { return isInSkeleton(it.second); });
      return (found == end ? first : found)->second;
    }
    file_.reject(instance, fmt::format("has the joint '{}', which is no node of the scene", name));
  }

  const AddedGeometry& geometryOf(XmlElement source) {
    const auto [known, isNew] = geometries_.try_emplace(source);
    AddedGeometry& added = known->second;
    if (!isNew) return added;
    added = {readControlledGeometry(file_, source, scene_), scene_.geometries.size()};
    requireSameConventions(added.source);
    for (ColladaPrimitive& primitive : added.primitives)
      scene_.geometries.push_back(std::move(primitive.geometry));
    return added;
  }

  // An instance binds the symbol of each primitive to a material. For a linked copy with materials
  // of its own, Blender writes other symbols, but in the same order.
  static XmlElement bindingOf(const ControlledGeometry& geometry, std::size_t primitive,
                              XmlElement instance) {
    const XmlElement list = instance.child("bind_material").child("technique_common");
    const std::string symbol(geometry.primitives[primitive].materialSymbol);
    if (const XmlElement named =
            list.find_child_by_attribute("instance_material", "symbol", symbol.c_str()))
      return named;
    const auto all = list.children("instance_material");
    if (std::distance(all.begin(), all.end()) != std::ssize(geometry.primitives)) return {};
    return *std::next(all.begin(), static_cast<std::ptrdiff_t>(primitive));
  }

  // A binding also ties each symbol of the material's textures to a set of uvs. Without one, the
  // primitive's symbol may be the material's id.
  std::size_t materialFor(const ColladaPrimitive& primitive, XmlElement binding, bool isTwoSided) {
    const XmlElement source =
        file_.find(binding ? attributeOf(binding, "target") : primitive.materialSymbol, "material");
    const auto [known, isNew] = materials_.try_emplace(source);
    if (isNew && source) known->second = readColladaMaterial(file_, source, scene_);

    ModelMaterial material = known->second.material;
    if (isTwoSided) material.surface.isTwoSided = 1;
    std::vector<std::uint32_t> key{material.surface.isTwoSided};
    for (std::size_t role = 0; role < imageRoleCount; ++role) {
      const std::string name(known->second.uvSetSymbols[role]);
      const XmlElement input =
          binding.find_child_by_attribute("bind_vertex_input", "semantic", name.c_str());
      const auto& numbers = primitive.uvSetNumbers;
      const auto set = std::ranges::find(numbers, input.attribute("input_set").as_uint(UINT32_MAX));
      key.push_back(material.images[role].mapping.set =
                        set == numbers.end() ? 0
                                             : static_cast<std::uint32_t>(set - numbers.begin()));
    }
    const auto [place, isNewUse] =
        materialPlaces_.try_emplace({source, key}, scene_.materials.size());
    if (isNewUse) scene_.materials.push_back(std::move(material));
    return place->second;
  }

  // Since its version 2.80, Blender writes a bind shape from the space of the mesh's node.
  Transform bindShapeOf(const ControlledGeometry& geometry, std::size_t node) const {
    const std::string_view tool = file_.authoringTool();
    Transform shape = geometry.bindShape;
    if (!tool.starts_with("Blender ") || (tool.starts_with("Blender 2.") && tool < "Blender 2.80"))
      return shape;
    for (; node != 0; node = scene_.nodes[node].parent) shape = scene_.nodes[node].local * shape;
    return shape;
  }

  void addInstances(XmlElement element, std::size_t node) {
    const XmlElement source = file_.follow(
        element, "url", isNamed(element, "instance_geometry") ? "geometry" : "controller");
    const AddedGeometry& added = geometryOf(source);
    Instance instance{.geometry = added.firstNumber,
                      .node = node,
                      .firstWeight = scene_.addMorphWeights(node, added.morphWeights)};
    if (added.weightSource)
      targets_.weights.emplace(added.weightSource, std::pair(node, instance.firstWeight));
    if (!added.joints.empty()) {
      instance.isPlacedBySkin = true;
      instance.offset = bindShapeOf(added, node);
    }
    for (const auto& [name, inverseBind] : added.joints)
      instance.skin.push_back({placeOfJoint(name, element), inverseBind * instance.offset});
    for (std::size_t at = 0; at < added.primitives.size(); ++at) {
      instance.materials = {materialFor(added.primitives[at], bindingOf(added, at, element),
                                        isDoubleSided(added.source.child("extra")))};
      scene_.geometries[instance.geometry].endRange(instance.materials[0]);
      scene_.addInstance(instance, file_.start());
      ++instance.geometry;
    }
  }

  ColladaFile file_;
  Scene scene_;
  std::vector<XmlElement> elements_{1};  // The <node> of each of the scene's nodes.
  // For each of the attributes sid, id and name, the nodes by their value of it.
  std::map<std::string_view, std::multimap<std::string_view, std::size_t>> placesByName_;
  std::map<XmlElement, AddedGeometry> geometries_;
  ColladaTargets targets_;
  std::map<XmlElement, ColladaMaterial> materials_;
  // A material is added to the scene once for each way in which it is bound.
  std::map<std::pair<XmlElement, std::vector<std::uint32_t>>, std::size_t> materialPlaces_;
};

}  // namespace

Scene readCollada(SourceFile&& file, Context& /*context*/) {
  return ColladaReader(std::move(file)).read();
}

}  // namespace kiln::pipeline
