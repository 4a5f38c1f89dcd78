#include "pipeline/builders/model/import/gltf/gltf_accessor.hpp"

#include <cmath>
#include <cstring>

#include <fmt/format.h>

#include "pipeline/base/system/memory.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {
namespace {

// Calls use(Stored()) with the C++ type for a componentType.
template <typename Use>
void withStoredType(Value type, Use use) {
  switch (wholeNumber(type)) {
    case 5120: return use(std::int8_t{});
    case 5121: return use(std::uint8_t{});
    case 5122: return use(std::int16_t{});
    case 5123: return use(std::uint16_t{});
    case 5125: return use(std::uint32_t{});
    case 5126: return use(float{});
    default: type.reject(fmt::format("is {}, which is no type of glTF's", type.describe()));
  }
}

std::size_t widthOf(Value type) {
  const std::string_view name = type.text();
  return name == "SCALAR" ? 1
         : name == "VEC2" ? 2
         : name == "VEC3" ? 3
         : name == "VEC4" ? 4
         : name == "MAT4" ? 16
                          : 0;
}

struct Elements {
  Value place;  // Has their bufferView and byteOffset.
  Value componentType;
  std::size_t count;
  std::size_t width = 1;
  bool isNormalized = false;
};

template <typename Item, typename Stored>
void appendElements(GltfFile& file, const Elements& elements, std::vector<Item>& items) {
  constexpr bool isIndex = std::is_integral_v<Item>;
  if (isIndex && !std::is_unsigned_v<Stored>)
    elements.componentType.reject("must be an unsigned integer type");
  const Value view = file.item("bufferViews", requiredField(elements.place, "bufferView"));
  const std::string_view bytes = file.bytesOfView(view);
  const std::size_t size = elements.width * sizeof(Stored);
  const std::size_t stride = std::max(wholeNumber(fieldOf(view, "byteStride")), size);
  const std::size_t offset = wholeNumber(fieldOf(elements.place, "byteOffset"));
  if (const std::size_t end = offset + (elements.count - 1) * stride + size;
      elements.count > 0 && end > bytes.size())
    elements.place.reject(
        fmt::format("needs {} bytes for its {} elements, and its bufferView has {}", end,
                    elements.count, bytes.size()));

  const float largest = elements.isNormalized && std::is_integral_v<Stored>
                            ? static_cast<float>(std::numeric_limits<Stored>::max())
                            : 0;
  reserveLarge(items, elements.count);
  for (std::size_t at = offset; items.size() < elements.count; at += stride) {
    const auto stored = [&](std::size_t number) {
      Stored value;
      std::memcpy(&value, bytes.data() + at + number * sizeof(Stored), sizeof(value));
      return value;
    };
    if constexpr (isIndex) {
      items.push_back(static_cast<Item>(static_cast<std::int64_t>(stored(0))));
    } else {
      Item& item = items.emplace_back();
      for (std::size_t number = 0; number < item.size(); ++number) {
        const float value = number < elements.width ? static_cast<float>(stored(number)) : 1;
        if (!std::isfinite(value))
          elements.place.reject(fmt::format("has {} in its element {}", value, items.size() - 1),
                                "mend the model or its exporter");
        item[number] =
            largest > 0 && number < elements.width ? std::max(value / largest, -1.0F) : value;
      }
    }
  }
}

template <typename Item>
std::vector<Item> readElements(GltfFile& file, const Elements& elements) {
  std::vector<Item> items;
  withStoredType(elements.componentType, [&]<typename Stored>(Stored) {
    appendElements<Item, Stored>(file, elements, items);
  });
  return items;
}

template <typename Item>
void applySparse(GltfFile& file, Value sparse, Elements values, std::vector<Item>& items) {
  const Value indices = requiredField(sparse, "indices");
  values.place = requiredField(sparse, "values");
  values.count = wholeNumber(requiredField(sparse, "count"));
  const auto places = readElements<std::uint32_t>(
      file, {indices, requiredField(indices, "componentType"), values.count});
  const auto changes = readElements<Item>(file, values);
  for (std::size_t at = 0; at < places.size(); ++at) {
    if (places[at] >= items.size())
      indices.reject(
          fmt::format("has {}, and the accessor has {} elements", places[at], items.size()));
    items[places[at]] = changes[at];
  }
}

}  // namespace

template <typename Item>
std::vector<Item> readAccessor(GltfFile& file, Value number) {
  constexpr std::size_t width = sizeof(Item) / sizeof(float);
  const Value accessor = file.item("accessors", number);
  const Value type = requiredField(accessor, "type");
  const Value normalized = fieldOf(accessor, "normalized");
  const Elements elements{accessor, requiredField(accessor, "componentType"),
                          wholeNumber(requiredField(accessor, "count")), widthOf(type),
                          normalized && normalized.boolean()};
  if (elements.width != width && (width != 4 || elements.width != 3))
    type.reject(fmt::format("is {}, and {} needs {} numbers in each element", type.describe(),
                            number.name(), width));
  if (elements.count > maxVertices)
    requireWithinLimits(width == 1 ? 0 : elements.count, elements.count / 3, accessor.location());

  std::vector<Item> items = fieldOf(accessor, "bufferView") ? readElements<Item>(file, elements)
                                                            : std::vector<Item>(elements.count);
  if (const Value sparse = fieldOf(accessor, "sparse")) applySparse(file, sparse, elements, items);
  return items;
}

template std::vector<std::uint32_t> readAccessor(GltfFile&, Value);
template std::vector<std::array<float, 1>> readAccessor(GltfFile&, Value);
template std::vector<Vector2> readAccessor(GltfFile&, Value);
template std::vector<Vector3> readAccessor(GltfFile&, Value);
template std::vector<Vector4> readAccessor(GltfFile&, Value);
template std::vector<Matrix> readAccessor(GltfFile&, Value);

}  // namespace kiln::pipeline
