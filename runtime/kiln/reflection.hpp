#pragma once

// What a shader reads and writes, so that a renderer needs no slot numbers of its own.

#include "kiln/container.hpp"
#include "kiln/mesh.hpp"

namespace kiln {

// Marks a location or binding that GLSL text leaves open. The renderer gives it one, by `codeName`.
inline constexpr std::uint32_t noSlot = 0xFFFFFFFF;

// The block that holds a portable shader's uniforms that are in no block of the source's own.
inline constexpr std::string_view looseUniformsName = "LooseUniforms";

// The block of a shader whose gl_FragCoord.y is flipped for its target. The game fills its first
// float with the height in pixels of the picture that it draws to.
inline constexpr std::string_view targetBlockName = "KilnTarget";

// A bool in a block is a Uint. Other is a struct, or a number of another width.
enum class Scalar : std::uint8_t { Float = 1, Int, Uint, Double, Other };

// A vector is one column. GLSL's mat2x3 and HLSL's float3x2 both have three rows and two columns.
struct DataType {
  Scalar scalar = Scalar::Float;
  std::uint8_t rows = 1;
  std::uint8_t columns = 1;
  std::uint8_t isRowMajor = 0;

  bool operator==(const DataType&) const = default;
};

enum class ResourceKind : std::uint8_t {
  Block = 1,
  PushConstants,
  Texture,  // In GLSL and portable shaders, a texture has its sampler at the same binding.
  Sampler,
  StorageBuffer,
  StorageImage,
  // The loose uniforms of GLSL that Kiln does not translate. The game sets each member with
  // glUniform, and their offsets count only in ShaderReflection::initialUniforms.
  PlainUniforms,
};

constexpr const char* nameOf(ResourceKind kind) {
  switch (kind) {
    case ResourceKind::Block: return "uniform block";
    case ResourceKind::PushConstants: return "push constant block";
    case ResourceKind::Texture: return "texture";
    case ResourceKind::Sampler: return "separate sampler";
    case ResourceKind::StorageBuffer: return "storage buffer";
    case ResourceKind::StorageImage: return "storage image";
    case ResourceKind::PlainUniforms: return "plain uniforms";
  }
  return "unknown";
}

enum class Dimension : std::uint8_t { Unused, Line, Plane, Volume, Cube, Buffer };

struct TextureType {
  Dimension dimension = Dimension::Unused;
  std::uint8_t isArray = 0;
  std::uint8_t isShadow = 0;
  std::uint8_t isMultisampled = 0;

  bool operator==(const TextureType&) const = default;
};

// The records below are stored as they stand. A name is the offset of a text in the names' section.
// A count is that of an array's elements, and 1 for anything else.

struct VariableRecord {
  static constexpr std::uint32_t noAttribute = 0xFFFFFFFF;

  std::uint32_t name;
  std::uint32_t codeName;
  std::uint32_t location;
  std::uint32_t count;
  DataType type;
  std::uint32_t attribute;  // A Semantic.
};
static_assert(sizeof(VariableRecord) == 24);

struct MemberRecord {
  std::uint32_t name;
  std::uint32_t offset;
  std::uint32_t count;
  std::uint32_t arrayStride;
  std::uint32_t matrixStride;
  DataType type;
};
static_assert(sizeof(MemberRecord) == 24);

struct ResourceRecord {
  std::uint32_t name;
  std::uint32_t codeName;
  std::uint32_t set;
  std::uint32_t binding;
  std::uint32_t count;
  std::uint32_t size;
  std::uint32_t firstMember;
  std::uint32_t memberCount;
  TextureType texture;
  std::uint32_t kind;  // A ResourceKind.
};
static_assert(sizeof(ResourceRecord) == 40);

// What more there is to say of a storage buffer or image. It is left out if all that is zero.
struct StorageRecord {
  std::uint32_t name;  // The same offset as its ResourceRecord has.
  std::uint32_t isWritable;
  std::uint32_t arrayOffset;
  std::uint32_t arrayStride;
};
static_assert(sizeof(StorageRecord) == 16);

inline constexpr Tag storageTag{'S', 'T', 'O', 'R'};   // StorageRecords.
inline constexpr Tag inputsTag{'I', 'N', 'P', 'T'};    // VariableRecords.
inline constexpr Tag outputsTag{'O', 'U', 'T', 'P'};   // VariableRecords.
inline constexpr Tag blocksTag{'B', 'L', 'C', 'K'};    // ResourceRecords.
inline constexpr Tag texturesTag{'T', 'E', 'X', 'R'};  // ResourceRecords.
inline constexpr Tag othersTag{'R', 'S', 'R', 'C'};    // ResourceRecords.
inline constexpr Tag membersTag{'M', 'E', 'M', 'B'};   // MemberRecords.

// It has the bytes of the block of loose uniforms.
inline constexpr Tag initialValuesTag{'I', 'N', 'I', 'T'};

// The sections that records refer to.
struct ReflectionTables {
  const char* names = nullptr;
  Section members;
  Section storage;
};

// A list whose items are made from a file's records as they are asked for.
template <typename Item>
class Reflected {
 public:
  struct Iterator {
    const Reflected* list;
    std::size_t index;

    Item operator*() const { return (*list)[index]; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  Reflected() = default;
  Reflected(const Section& records, const ReflectionTables& tables)
      : records_(records), tables_(tables) {}

  std::size_t size() const { return records_.count; }
  bool empty() const { return size() == 0; }
  Item operator[](std::size_t index) const {
    return Item::from(records_.record<typename Item::Record>(index), tables_);
  }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }

  std::optional<Item> find(std::string_view name) const {
    for (const Item item : *this) {
      if (item.name == name) return item;
    }
    return std::nullopt;
  }

 private:
  Section records_;
  ReflectionTables tables_;
};

// In the views below, `name` is the one in the user's source and `codeName` the one in the built
// code. A NUL follows each.

// An input or an output, other than a built-in one.
struct ShaderVariable {
  using Record = VariableRecord;
  static ShaderVariable from(const Record& record, const ReflectionTables& tables);

  std::string_view name;
  std::string_view codeName;  // For Direct3D, its semantic and index, such as TEXCOORD0.
  std::uint32_t location = noSlot;
  std::uint32_t count = 1;
  DataType type;
  std::optional<Semantic> attribute;  // What a vertex input takes from a mesh.
};

// A number, vector or matrix in a block, or an array of them. Structs are spelt out, with names
// such as "lights[1].color". Offsets and strides are in bytes.
struct BlockMember {
  using Record = MemberRecord;
  static BlockMember from(const Record& record, const ReflectionTables& tables);

  std::string_view name;
  std::uint32_t offset = 0;
  std::uint32_t count = 1;
  std::uint32_t arrayStride = 0;
  std::uint32_t matrixStride = 0;
  DataType type;
};

struct ShaderResource {
  using Record = ResourceRecord;
  static ShaderResource from(const Record& record, const ReflectionTables& tables);

  ResourceKind kind = ResourceKind::Block;
  std::string_view name;
  std::string_view codeName;
  std::uint32_t set = 0;  // The descriptor set, which is 0 except for Vulkan.
  std::uint32_t binding = noSlot;
  std::uint32_t count = 1;
  std::uint32_t size = 0;  // A block's size in bytes, which is a multiple of 16.
  Reflected<BlockMember> members;
  TextureType texture;
  // Whether the shader may write to a storage buffer or image. Direct3D has an image or a writable
  // buffer in a register `u`, and any other buffer in a register `t`.
  bool isWritable = false;
  // A storage buffer that ends in an array with no size needs arrayOffset + count * arrayStride
  // bytes. `members` and `size` count one element of that array. These are 0 for any other
  // resource.
  std::uint32_t arrayOffset = 0;
  std::uint32_t arrayStride = 0;
};

// Only what the shader's code mentions, though it lists every output.
struct ShaderReflection {
  Reflected<ShaderVariable> inputs;
  Reflected<ShaderVariable> outputs;
  Reflected<ShaderResource> blocks;  // Uniform blocks and push constants.
  Reflected<ShaderResource> textures;
  Reflected<ShaderResource> others;
  // What the block looseUniformsName holds at first: the source's initial values, and otherwise
  // zeros. It has that block's size, and is empty if there is no such block.
  Bytes initialUniforms;

  // Returns that block, or for GLSL that is not translated its PlainUniforms.
  std::optional<ShaderResource> looseUniforms() const {
    const auto block = blocks.find(looseUniformsName);
    return block ? block : others.find(looseUniformsName);
  }
};

// Checks that every record refers only to what is there. Games get this through viewShader.
Result<ShaderReflection> viewReflection(const Container& shader);

}  // namespace kiln
