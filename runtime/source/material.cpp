#include "kiln/material.hpp"

#include <algorithm>

namespace kiln {

MaterialBlock MaterialView::block(std::size_t number) const {
  const auto record = container.find(materialBlocksTag).record<MaterialBlockRecord>(number);
  return {container.find(namesTag).textAt(record.name),
          container.find(valuesTag).data.subspan(record.offset, record.size)};
}

MaterialTexture MaterialView::texture(std::size_t number) const {
  const auto record = container.find(materialTexturesTag).record<MaterialTextureRecord>(number);
  const Section names = container.find(namesTag);
  return {names.textAt(record.name), names.textAt(record.path), record.sampling};
}

UvMapping MaterialView::mapping(std::size_t textureNumber) const {
  const Section mappings = container.find(mappingsTag);
  return mappings.count == 0 ? UvMapping() : mappings.record<UvMapping>(textureNumber);
}

Surface MaterialView::surface() const {
  const Section section = container.find(surfaceTag);
  return section.count == 0 ? Surface() : section.record<Surface>();
}

Result<MaterialView> viewMaterial(Bytes file, Target target) {
  const auto container = openContainer(file, Kind::Material, target);
  if (!container) return container.error();
  const auto effect = terminatedText(container->find(effectPathTag).data);
  if (!effect) return malformed("a path does not end at its NUL");
  const Section names = container->find(namesTag);
  const Bytes values = container->find(valuesTag).data;
  const Section blocks = container->find(materialBlocksTag);
  const Section textures = container->find(materialTexturesTag);
  const Section mappings = container->find(mappingsTag);
  const Section surface = container->find(surfaceTag);
  if (!blocks.isEmptyOrHolds<MaterialBlockRecord>() ||
      !textures.isEmptyOrHolds<MaterialTextureRecord>() || !mappings.isEmptyOrHolds<UvMapping>() ||
      !surface.isEmptyOrHolds<Surface>() || (mappings.count > 0 && mappings.count < textures.count))
    return malformed("its records are too small");
  for (std::uint32_t number = 0; number < blocks.count; ++number) {
    const auto [name, offset, size] = blocks.record<MaterialBlockRecord>(number);
    if (!names.hasTextAt(name) || std::uint64_t{offset} + size > values.size())
      return malformed("a block is outside the file");
  }
  for (std::uint32_t number = 0; number < textures.count; ++number) {
    const auto [name, path, sampling] = textures.record<MaterialTextureRecord>(number);
    if (!names.hasTextAt(name) || !names.hasTextAt(path))
      return malformed("a texture's name is outside the file");
    if (std::max(sampling.wrapU, sampling.wrapV) > Wrap::Mirror ||
        sampling.filter > Filter::Nearest || sampling.minFilter > MinFilter::LinearMipLinear ||
        (mappings.count > 0 && mappings.record<UvMapping>(number).set > 1))
      return malformed("a texture's sampling is unknown");
  }
  if (surface.count > 0 && surface.record<Surface>().alphaMode > AlphaMode::Blend)
    return malformed("its alpha mode is unknown");
  return MaterialView{*effect, blocks.count, textures.count, *container};
}

}  // namespace kiln
