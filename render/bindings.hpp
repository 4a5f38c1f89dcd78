#pragma once

// What every renderer does alike when it binds a shader's inputs, blocks, textures and samplers.

#include <map>
#include <stdexcept>
#include <string>

#include "kiln/material.hpp"
#include "kiln/mesh.hpp"
#include "kiln/shader.hpp"

namespace kiln::render {

inline const Attribute& requireAttribute(const VertexLayout& layout, Semantic semantic) {
  if (const Attribute* attribute = layout.find(semantic)) return *attribute;
  throw std::runtime_error(std::string("a mesh has no ") + nameOf(semantic) +
                           ", which its effect reads");
}

inline Semantic requireSemantic(const ShaderVariable& input) {
  if (!input.attribute)
    throw std::runtime_error("no mesh has the input " + std::string(input.name));
  return *input.attribute;
}

inline std::uint32_t bindingOfOnlyStorage(const ShaderView& shader) {
  const ShaderReflection& lists = shader.reflection;
  if (!lists.blocks.empty() || !lists.textures.empty() || lists.others.size() != 1 ||
      !lists.others[0].isWritable || lists.others[0].kind != ResourceKind::StorageBuffer ||
      lists.others[0].set != 0)
    throw std::runtime_error(
        "this renderer runs only compute shaders that write one storage buffer and use nothing "
        "else");
  return lists.others[0].binding;
}

// The buffers of the blocks that a game has filled, by their names.
template <typename Buffer>
class BlockBuffers {
 public:
  // `create` is called for a new name or size.
  template <typename Create>
  const Buffer& prepare(std::string_view name, std::size_t size, Create create) {
    auto found = blocks_.find(name);
    if (found != blocks_.end() && found->second.size == size) return found->second.buffer;
    if (found != blocks_.end()) blocks_.erase(found);
    return blocks_.emplace(name, Block{create(), size}).first->second.buffer;
  }

  const Buffer& require(const std::string& name, std::size_t size) const {
    const auto found = blocks_.find(name);
    if (found != blocks_.end() && found->second.size >= size) return found->second.buffer;
    throw std::runtime_error("the game has not filled the " + std::to_string(size) +
                             " bytes of the block " + name);
  }

 private:
  struct Block {
    Buffer buffer;
    std::size_t size;
  };

  std::map<std::string, Block, std::less<>> blocks_;
};

inline std::uint32_t keyOf(Sampling sampling) { return std::bit_cast<std::uint32_t>(sampling); }

// A sampling's filters, in the terms of Direct3D and Vulkan.
struct Filters {
  bool magnifiesLinearly;
  bool minifiesLinearly;
  bool blendsLevels;
  // With no mips it is just above 0, so that the two filters are still told apart.
  float lastLevel;
};

inline Filters filtersOf(Sampling sampling) {
  using enum MinFilter;
  const MinFilter small = sampling.minification();
  return {sampling.filter == Filter::Linear,
          small == Linear || small == LinearMipNearest || small == LinearMipLinear,
          small >= NearestMipLinear, small <= Linear ? 0.25F : 1000.0F};
}

// The textures that a game has set, by their samplers' names.
template <typename Binding>
class TextureBindings {
 public:
  void set(std::string_view name, Binding binding) {
    bindings_.insert_or_assign(std::string(name), binding);
  }

  const Binding& require(const std::string& name) const {
    if (!bindings_.contains(name))
      throw std::runtime_error("the game has set no texture for " + name);
    return bindings_.at(name);
  }

 private:
  std::map<std::string, Binding> bindings_;
};

}  // namespace kiln::render
