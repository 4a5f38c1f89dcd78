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

Result<MaterialView> viewMaterial(Bytes file, Target target) {
  const auto container = openContainer(file, Kind::Material, target);
  if (!container) return container.error();
  const auto effect = terminatedText(container->find(effectPathTag).data);
  if (!effect) return malformed("a path does not end at its NUL");
  const Section names = container->find(namesTag);
  const Bytes values = container->find(valuesTag).data;
  const Section blocks = container->find(materialBlocksTag);
  const Section textures = container->find(materialTexturesTag);
  if ((blocks.count > 0 && !blocks.holds<MaterialBlockRecord>()) ||
      (textures.count > 0 && !textures.holds<MaterialTextureRecord>()))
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
        sampling.filter > Filter::Nearest)
      return malformed("a texture's sampling is unknown");
  }
  return MaterialView{*effect, blocks.count, textures.count, *container};
}

}  // namespace kiln
