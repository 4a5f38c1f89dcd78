#pragma once

// What every native file has in common. docs/formats.md gives the same bytes as tables.
//
// A file is a FileHeader and then sections, each a SectionHeader and an array of equal records,
// padded with zeros to 16 bytes. A reader skips sections that it does not know, and the end of a
// record that is longer than it expects, so either can be added without a new version. There is no
// table of contents: a file has a handful of sections, and walking them leaves no offsets to check.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace kiln {

static_assert(std::endian::native == std::endian::little, "Kiln's files are used as they are read");

using Bytes = std::span<const std::byte>;

enum class Kind : std::uint8_t {
  Mesh = 1,
  Effect,
  Shader,
  Material,
  Pack,
  Notice,
  Model,
  Clip,
  Font,
  Atlas
};
enum class Target : std::uint8_t { OpenGl = 1, D3d11, Gles, Vulkan };

inline constexpr std::array allTargets{Target::OpenGl, Target::D3d11, Target::Gles, Target::Vulkan};

constexpr const char* nameOf(Kind kind) {
  switch (kind) {
    case Kind::Mesh: return "mesh";
    case Kind::Effect: return "effect";
    case Kind::Shader: return "shader";
    case Kind::Material: return "material";
    case Kind::Pack: return "pack";
    case Kind::Notice: return "notice";
    case Kind::Model: return "model";
    case Kind::Clip: return "clip";
    case Kind::Font: return "font";
    case Kind::Atlas: return "atlas";
  }
  return "unknown";
}

// Also the name of the target's folder in a build's output.
constexpr const char* nameOf(Target target) {
  switch (target) {
    case Target::OpenGl: return "opengl";
    case Target::D3d11: return "d3d11";
    case Target::Gles: return "gles";
    case Target::Vulkan: return "vulkan";
  }
  return "unknown";
}

constexpr bool hasClockwiseFrontFaces(Target target) { return target == Target::D3d11; }

using Tag = std::array<char, 4>;

constexpr std::string_view textOf(const Tag& tag) { return {tag.data(), tag.size()}; }

inline constexpr Tag fileMagic{'K', 'I', 'L', 'N'};
inline constexpr std::uint16_t formatVersion = 1;
inline constexpr std::size_t sectionAlignment = 16;

struct FileHeader {
  Tag magic;
  std::uint16_t version;
  Kind kind;
  Target target;
  std::uint64_t fileSize;
  std::uint64_t zero;
  std::uint64_t checksum;  // See checksumOf.
};
static_assert(sizeof(FileHeader) == 32);

struct SectionHeader {
  Tag tag;
  std::uint32_t count;  // How many records the section has.
  std::uint32_t recordSize;
  std::uint32_t zero;
};
static_assert(sizeof(SectionHeader) == sectionAlignment);

// zstd gives at most 128 KiB for four bytes, so no honest file states a larger size than this
// allows.
inline constexpr std::uint64_t maxZstdRatio = 1 << 15;
// No built file is larger, and so none decodes to more.
inline constexpr std::uint64_t maxAssetSize = std::uint64_t{2} << 30;

constexpr std::uint64_t paddedSize(std::uint64_t size) {
  return (size + sectionAlignment - 1) / sectionAlignment * sectionAlignment;
}

}  // namespace kiln
