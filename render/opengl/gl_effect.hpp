#pragma once

#include <string>

#include "render/opengl/object.hpp"
#include "render/renderer.hpp"

namespace kiln::render::opengl {

// Where a program takes each attribute that it reads.
using Inputs = std::vector<std::pair<Semantic, GLuint>>;

class GlEffect final : public Effect {
 public:
  struct Block {
    std::string name;
    GLuint binding;
    std::uint32_t size;
  };

  explicit GlEffect(const EffectParts& parts);

  void bind() const;
  const Inputs& inputs() const { return inputs_; }
  std::span<const Block> blocks() const { return blocks_; }
  // Each is at the texture unit of its place here.
  std::span<const std::string> samplers() const { return samplers_; }

 private:
  void findInputs(const ShaderReflection& vertexShader);
  void bindBlocks(const EffectParts& parts);
  void bindSamplers(const ShaderReflection& shader);

  Object program_ = Object::program();
  RenderState state_;
  std::uint32_t clipDistanceCount_;
  Inputs inputs_;
  std::vector<Block> blocks_;
  std::vector<std::string> samplers_;
};

}  // namespace kiln::render::opengl
