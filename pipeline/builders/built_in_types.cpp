#include "pipeline/builders/built_in_types.hpp"

#include "pipeline/builders/effect/effect_builder.hpp"
#include "pipeline/builders/file/file_builder.hpp"
#include "pipeline/builders/material/material_builder.hpp"
#include "pipeline/builders/mesh/mesh_builder.hpp"
#include "pipeline/builders/shader/shader_builder.hpp"
#include "pipeline/builders/texture/texture_builder.hpp"

namespace kiln::pipeline {

AssetTypes builtInTypes() {
  static constexpr const AssetType* types[] = {&meshType,    &effectType,   &shaderType,
                                               &textureType, &materialType, &fileType};
  return types;
}

}  // namespace kiln::pipeline
