// Textures and materials.

#include "kiln/c/bridge.hpp"
#include "kiln/material.hpp"
#include "kiln/texture.hpp"

using namespace kiln;
using namespace kiln::c;

static_assert(numberOf(AlphaMode::Blend) == KILN_ALPHA_BLEND &&
              numberOf(Wrap::Mirror) == KILN_WRAP_MIRROR);
static_assert(numberOf(Filter::Nearest) == KILN_FILTER_NEAREST &&
              numberOf(MinFilter::LinearMipLinear) == KILN_MINIFY_LINEAR_MIP_LINEAR);

kiln_status kiln_view_texture(const void* bytes, size_t size, kiln_texture* texture) {
  return viewBytes(bytes, size, texture, viewTexture, [](const TextureView& it) {
    const TextureFormatInfo format = infoOf(it.format);
    return kiln_texture{.format_name = format.name,
                        .gl_format = format.glFormat,
                        .dxgi_format = format.dxgiFormat,
                        .vk_format = format.vkFormat,
                        .block_side = format.blockSide,
                        .block_size = format.blockSize,
                        .is_srgb = format.isSrgb,
                        .is_premultiplied = it.isPremultiplied,
                        .width = it.width,
                        .height = it.height,
                        .level_count = it.levelCount,
                        .face_count = it.faceCount,
                        .layer_count = it.layerCount};
  });
}

kiln_status kiln_get_texture_level(const kiln_texture* texture, uint32_t image, uint32_t number,
                                   kiln_texture_level* level) {
  const TextureView* view = withItem(texture, &TextureView::levelCount, number);
  if (view != nullptr && image >= view->imageCount()) return badArgument();
  return give(view, level, [&](const TextureView& it) {
    const auto [width, height, rowSize, rowCount, data] = it.level(number, image);
    return kiln_texture_level{data.data(), width, height, rowSize, rowCount};
  });
}

kiln_status kiln_view_material(const void* bytes, size_t size, kiln_target target,
                               kiln_material* material) {
  return viewBytes(bytes, size, target, material, viewMaterial, [](const MaterialView& it) {
    const Surface surface = it.surface();
    return kiln_material{
        cText(it.effect),   it.blockCount,   it.textureCount,    numberOf(surface.alphaMode),
        surface.isTwoSided, surface.isUnlit, surface.alphaCutoff};
  });
}

kiln_status kiln_get_material_block(const kiln_material* material, uint32_t number,
                                    kiln_material_block* block) {
  return give(withItem(material, &MaterialView::blockCount, number), block,
              [&](const MaterialView& it) {
                const auto [name, bytes] = it.block(number);
                return kiln_material_block{cText(name), bytes.data(), bytes.size()};
              });
}

kiln_status kiln_get_material_texture(const kiln_material* material, uint32_t number,
                                      kiln_material_texture* texture) {
  return give(withItem(material, &MaterialView::textureCount, number), texture,
              [&](const MaterialView& it) {
                const auto [name, path, sampling] = it.texture(number);
                const auto [set, matrix] = it.mapping(number);
                return kiln_material_texture{
                    cText(name),
                    cText(path),
                    numberOf(sampling.wrapU),
                    numberOf(sampling.wrapV),
                    numberOf(sampling.filter),
                    numberOf(sampling.minification()),
                    set,
                    {matrix[0], matrix[1], matrix[2], matrix[3], matrix[4], matrix[5]}};
              });
}
