#include "pipeline/builders/model/import/gltf/gltf_draco.hpp"

#include <cmath>

#include <draco/compression/decode.h>
#include <fmt/format.h>

namespace kiln::pipeline {

DracoPrimitive::DracoPrimitive(GltfFile& file, Value extension)
    : attributes_(requiredField(extension, "attributes")) {
  const std::string_view bytes =
      file.bytesOfView(file.item("bufferViews", requiredField(extension, "bufferView")));
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok())
    extension.reject(fmt::format("does not decode: {}", decoded.status().error_msg_string()),
                     "export or copy the model again");
  mesh_ = std::move(decoded).value();
  requireWithinLimits(mesh_->num_points(), mesh_->num_faces(), file.start());
}

std::vector<std::uint32_t> DracoPrimitive::triangles() const {
  std::vector<std::uint32_t> corners;
  for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
    for (const draco::PointIndex& point : mesh_->face(face)) corners.push_back(point.value());
  }
  return corners;
}

template <typename Item>
std::vector<Item> DracoPrimitive::values(std::string_view name, Value accessor) const {
  const Value id = fieldOf(attributes_, name);
  const int place = mesh_->GetAttributeIdByUniqueId(static_cast<std::uint32_t>(wholeNumber(id)));
  if (place < 0) id.reject("is no attribute of the compressed mesh");
  draco::PointAttribute& attribute = *mesh_->attribute(place);
  const Value normalized = fieldOf(accessor, "normalized");
  attribute.set_normalized(normalized && normalized.boolean());

  std::vector<Item> items(mesh_->num_points());
  const auto width = static_cast<std::int8_t>(
      std::min<std::size_t>(attribute.num_components(), std::tuple_size_v<Item>));
  for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
    Item& item = items[point.value()];
    item.fill(1);
    const draco::AttributeValueIndex index = attribute.mapped_index(point);
    if (index.value() >= attribute.size() || !attribute.ConvertValue(index, width, item.data()) ||
        !std::ranges::all_of(item, [](float number) { return std::isfinite(number); }))
      id.reject(fmt::format("has no usable value for the vertex {}", point.value()));
  }
  return items;
}

template std::vector<Vector2> DracoPrimitive::values(std::string_view, Value) const;
template std::vector<Vector3> DracoPrimitive::values(std::string_view, Value) const;
template std::vector<Vector4> DracoPrimitive::values(std::string_view, Value) const;

}  // namespace kiln::pipeline
