#include "pipeline/builders/model/import/gltf/gltf_extensions.hpp"

#include <algorithm>

#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::string_view knownExtensions =
    "EXT_mesh_gpu_instancing EXT_meshopt_compression KHR_draco_mesh_compression "
    "KHR_materials_anisotropy KHR_materials_clearcoat KHR_materials_diffuse_transmission "
    "KHR_materials_dispersion KHR_materials_emissive_strength KHR_materials_ior "
    "KHR_materials_iridescence KHR_materials_pbrSpecularGlossiness KHR_materials_sheen "
    "KHR_materials_specular KHR_materials_transmission KHR_materials_unlit KHR_materials_volume "
    "KHR_mesh_quantization KHR_meshopt_compression KHR_node_visibility KHR_texture_transform "
    "EXT_texture_webp MSFT_texture_dds";

// An extension's name is a vendor's prefix, its subject, and perhaps more words. These subjects
// have no bearing on where the triangles are.
constexpr std::string_view otherSubjects =
    "animation audio collision environment implicit interactivity lights materials "
    "physics "
    "structural techniques texture xmp";

}  // namespace

bool isKnownExtension(std::string_view name) { return isOneOf(name, knownExtensions); }

bool mayBeRequired(std::string_view name) {
  const std::vector<std::string_view> words = split(name, '_');
  return isKnownExtension(name) || (words.size() > 1 && isOneOf(words[1], otherSubjects)) ||
         isOneOf(name,
                 "EXT_instance_features EXT_mesh_features KHR_node_hoverability "
                 "KHR_node_selectability MSFT_lod");
}

}  // namespace kiln::pipeline
