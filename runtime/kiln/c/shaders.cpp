// Effects, and shaders with their reflection.

#include "kiln/c/bridge.hpp"
#include "kiln/effect.hpp"
#include "kiln/shader.hpp"

using namespace kiln;
using namespace kiln::c;

static_assert(numberOf(BlendFactor::OneMinusTargetAlpha) == KILN_FACTOR_ONE_MINUS_TARGET_ALPHA &&
              numberOf(BlendOp::Max) == KILN_BLEND_MAX);
static_assert(numberOf(Compare::Never) == KILN_COMPARE_NEVER &&
              numberOf(StencilOp::DecrementWrap) == KILN_STENCIL_DECREMENT_WRAP);
static_assert(numberOf(Stage::Compute) == KILN_STAGE_COMPUTE &&
              numberOf(Language::Dxbc) == KILN_LANGUAGE_DXBC);
static_assert(numberOf(Scalar::Other) == KILN_SCALAR_OTHER &&
              numberOf(Dimension::Buffer) == KILN_DIMENSION_BUFFER);
static_assert(numberOf(ResourceKind::PlainUniforms) == KILN_RESOURCE_PLAIN_UNIFORMS &&
              noSlot == KILN_NONE);

namespace {

kiln_effect plainEffect(const EffectView& effect) {
  const RenderState& it = effect.state;
  return {.vertex_shader = cText(effect.vertexShader),
          .fragment_shader = cText(effect.fragmentShader),
          .blends = it.blend != Blend::Off,
          .color_blend = std::bit_cast<kiln_blend_equation>(it.colorEquation()),
          .alpha_blend = std::bit_cast<kiln_blend_equation>(it.alphaEquation()),
          .color_mask = it.colorMask,
          .alpha_to_coverage = it.alphaToCoverage,
          .cull = numberOf(it.twoSided     ? KILN_CULL_NONE
                           : it.cullsFront ? KILN_CULL_FRONT
                                           : KILN_CULL_BACK),
          .wireframe = it.wireframe,
          .depth_test = it.depthTest,
          .depth_write = it.depthWrite,
          .depth_compare = numberOf(it.depthCompare),
          .stencil_test = it.stencil.isUsed(),
          .stencil_reference = it.stencil.reference,
          .stencil_read_mask = it.stencil.readMask,
          .stencil_write_mask = it.stencil.writeMask,
          .stencil_front = std::bit_cast<kiln_stencil_face>(it.stencil.front),
          .stencil_back = std::bit_cast<kiln_stencil_face>(it.stencil.back),
          .depth_bias_units = it.depthBias.units,
          .depth_bias_slope = it.depthBias.slope};
}

kiln_shader plainShader(const ShaderView& it) {
  const auto& [inputs, outputs, blocks, textures, others, initialUniforms] = it.reflection;
  return {
      .code = it.code.data(),
      .code_size = it.code.size(),
      .initial_uniforms = initialUniforms.data(),
      .initial_uniforms_size = initialUniforms.size(),
      .stage = numberOf(it.stage),
      .language = numberOf(it.language),
      .input_count = static_cast<std::uint32_t>(inputs.size()),
      .output_count = static_cast<std::uint32_t>(outputs.size()),
      .resource_count = static_cast<std::uint32_t>(blocks.size() + textures.size() + others.size()),
      .workgroup_size = {it.workgroupSize[0], it.workgroupSize[1], it.workgroupSize[2]},
      .clip_distance_count = it.clipDistanceCount};
}

kiln_status giveVariable(const kiln_shader* shader,
                         Reflected<ShaderVariable> ShaderReflection::*list, std::uint32_t number,
                         kiln_shader_variable* variable) {
  const ShaderView* view = keptIn<ShaderView>(shader);
  if (view == nullptr || number >= (view->reflection.*list).size() || variable == nullptr)
    return badArgument();
  const ShaderVariable it = (view->reflection.*list)[number];
  *variable = {cText(it.name),
               cText(it.codeName),
               it.location,
               it.count,
               it.attribute ? numberOf(*it.attribute) : KILN_NONE,
               std::bit_cast<kiln_data_type>(it.type)};
  return KILN_OK;
}

// C counts through the three lists of resources as through one.
std::optional<ShaderResource> resourceOf(const kiln_shader* shader, std::size_t number) {
  const ShaderView* view = keptIn<ShaderView>(shader);
  if (view == nullptr) return std::nullopt;
  for (const auto* list :
       {&view->reflection.blocks, &view->reflection.textures, &view->reflection.others}) {
    if (number < list->size()) return (*list)[number];
    number -= list->size();
  }
  return std::nullopt;
}

kiln_block_member plainMember(const BlockMember& it) {
  return {cText(it.name), it.offset,       it.count,
          it.arrayStride, it.matrixStride, std::bit_cast<kiln_data_type>(it.type)};
}

}  // namespace

kiln_status kiln_view_effect(const void* bytes, size_t size, kiln_target target,
                             kiln_effect* effect) {
  return viewBytes(bytes, size, target, effect, viewEffect, plainEffect);
}

kiln_status kiln_view_classic_effect(const void* bytes, size_t size, kiln_effect* effect) {
  return viewBytes(bytes, size, effect, viewClassicEffect, plainEffect);
}

kiln_status kiln_view_shader(const void* bytes, size_t size, kiln_target target,
                             kiln_shader* shader) {
  return viewBytes(bytes, size, target, shader, viewShader, plainShader);
}

kiln_status kiln_get_shader_input(const kiln_shader* shader, uint32_t number,
                                  kiln_shader_variable* variable) {
  return giveVariable(shader, &ShaderReflection::inputs, number, variable);
}

kiln_status kiln_get_shader_output(const kiln_shader* shader, uint32_t number,
                                   kiln_shader_variable* variable) {
  return giveVariable(shader, &ShaderReflection::outputs, number, variable);
}

kiln_status kiln_get_shader_resource(const kiln_shader* shader, uint32_t number,
                                     kiln_shader_resource* resource) {
  const std::optional<ShaderResource> it = resourceOf(shader, number);
  if (!it || resource == nullptr) return badArgument();
  *resource = {.name = cText(it->name),
               .code_name = cText(it->codeName),
               .kind = numberOf(it->kind),
               .set = it->set,
               .binding = it->binding,
               .count = it->count,
               .size = it->size,
               .member_count = static_cast<std::uint32_t>(it->members.size()),
               .array_offset = it->arrayOffset,
               .array_stride = it->arrayStride,
               .is_writable = it->isWritable,
               .dimension = numberOf(it->texture.dimension),
               .is_array = it->texture.isArray,
               .is_shadow = it->texture.isShadow,
               .is_multisampled = it->texture.isMultisampled};
  return KILN_OK;
}

kiln_status kiln_find_shader_resource(const kiln_shader* shader, const char* name,
                                      uint32_t* number) {
  return giveFound(keptIn<ShaderView>(shader), name, number,
                   [&](const ShaderView& /*view*/) -> std::optional<std::uint32_t> {
                     for (std::uint32_t at = 0; const auto resource = resourceOf(shader, at);
                          ++at) {
                       if (resource->name == name) return at;
                     }
                     return std::nullopt;
                   });
}

kiln_status kiln_get_block_member(const kiln_shader* shader, uint32_t resource, uint32_t number,
                                  kiln_block_member* member) {
  const std::optional<ShaderResource> block = resourceOf(shader, resource);
  if (!block || number >= block->members.size() || member == nullptr) return badArgument();
  *member = plainMember(block->members[number]);
  return KILN_OK;
}

kiln_status kiln_find_block_member(const kiln_shader* shader, uint32_t resource, const char* name,
                                   kiln_block_member* member) {
  const std::optional<ShaderResource> block = resourceOf(shader, resource);
  if (!block) return badArgument();
  return giveFound(
      &*block, name, member, [&](const ShaderResource& it) { return it.members.find(name); },
      plainMember);
}
