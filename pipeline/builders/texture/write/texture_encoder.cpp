#include "pipeline/builders/texture/write/texture_encoder.hpp"

#include <algorithm>
#include <numeric>

#include <meshoptimizer.h>

#include "pipeline/builders/srgb.hpp"
#include "pipeline/builders/texture/blocks/astc/astc.hpp"
#include "pipeline/builders/texture/blocks/bc1_format.hpp"
#include "pipeline/builders/texture/blocks/bc6h.hpp"
#include "pipeline/builders/texture/blocks/block_decoder.hpp"
#include "pipeline/builders/texture/blocks/block_loops.hpp"
#include "pipeline/builders/texture/blocks/etc2/etc2.hpp"
#include "pipeline/builders/texture/encodings.hpp"

namespace kiln::pipeline {
namespace {

using TexelBytes = Block::value_type;

// From light, in steps far finer than sRGB's, to the nearest byte.
using SrgbTable = std::array<std::uint8_t, 0x10000>;

SrgbTable makeSrgbTable() {
  SrgbTable table;
  std::size_t at = 0;
  for (int byte = 0; byte < 256; ++byte) {
    const double end = linearFromSrgb((byte + 0.5) / 255) * 0xFFFF;
    for (; at < table.size() && static_cast<double>(at) < end; ++at)
      table[at] = static_cast<std::uint8_t>(byte);
  }
  return table;
}

// The first loop is kept plain, so that the compiler gives it vector instructions.
void toBytes(std::span<const Texel> row, bool isSrgb, TexelBytes* out) {
  static const SrgbTable srgb = makeSrgbTable();
  const float full = isSrgb ? 0xFFFF : 255;
  const Texel scales{full, full, full, 255};
  std::array<std::array<int, 4>, 64> wholes;
  for (std::size_t count = 0; !row.empty(); row = row.subspan(count)) {
    count = std::min(row.size(), wholes.size());
    for (std::size_t x = 0; x < count; ++x) {
      for (std::size_t at = 0; at < 4; ++at) {
        const float positive = row[x][at] > 0 ? row[x][at] : 0;
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): lround would keep this loop from vectors.
        wholes[x][at] = static_cast<int>((positive < 1 ? positive : 1) * scales[at] + 0.5F);
      }
    }
    const auto colorOf = [&](int number) {
      return isSrgb ? srgb[number] : static_cast<std::uint8_t>(number);
    };
    for (const auto& [r, g, b, a] : std::span(wholes).first(count))
      *out++ = {colorOf(r), colorOf(g), colorOf(b), static_cast<std::uint8_t>(a)};
  }
}

std::uint16_t halfOf(float number) { return meshopt_quantizeHalf(finiteOf(number)); }

// Encodes one row of blocks at a time, and measures what that changes.
class BandEncoder {
 public:
  BandEncoder(const Picture& picture, const EncodingOptions& options)
      : picture_(picture),
        options_(options),
        info_(infoOf(options.format)),
        width_(picture.size.width),
        row_(width_) {}

  // Returns the sum of the squared errors, in steps of 1/255.
  double encode(std::size_t band, std::uint8_t* out) {
    top_ = band * info_.blockSide;
    height_ = std::min<std::size_t>(info_.blockSide, picture_.size.height - top_);
    if (options_.format == TextureFormat::Bc6h) return encodeHalfBlocks(out);
    if (options_.format == TextureFormat::Rgba16f) {
      picture_.readRow(top_, row_);
      for (std::size_t at = 0; at < 4 * width_; ++at)
        std::memcpy(out + 2 * at, std::array{halfOf(row_[at / 4][at % 4])}.data(), 2);
      return 0;
    }
    bytes_.resize(width_ * height_);
    for (std::size_t y = 0; y < height_; ++y) {
      picture_.readRow(top_ + y, row_);
      toBytes(row_, info_.isSrgb, &bytes_[y * width_]);
    }
    if (options_.format == TextureFormat::R8) {
      std::ranges::transform(bytes_, out, [](const TexelBytes& texel) { return texel[0]; });
      return 0;
    }
    if (info_.blockSide == 1) {
      std::memcpy(out, bytes_.data(), 4 * width_);
      return 0;
    }
    const std::optional<double> error = encodeBytes(out);
    return !options_.measures ? 0 : error ? *error : errorOf(out);
  }

 private:
  // Only the encoder of BC7 knows its exact error, and it counts the texels past an edge too.
  std::optional<double> encodeBytes(std::uint8_t* out) {
    using enum TextureFormat;
    const Effort effort = options_.effort;
    if (isAstc(info_.format)) {
      AstcCodec::of(info_.format, effort)
          .encode({bytes_[0].data(), 4 * bytes_.size()}, static_cast<std::uint32_t>(width_), out);
      return std::nullopt;
    }
    cutIntoBlocks();
    const BlockLoops& loops = *usableBlockLoops().back();
    const auto encodeChannel = [&](int channel, std::size_t offset) {
      loops.encodeChannel(blocks_.data(), blocks_.size(), channel, effort, out + offset,
                          info_.blockSize);
    };
    switch (encodingOf(info_.format).format) {
      case Bc1:
        loops.encodeColors(blocks_.data(), blocks_.size(), effort, out, info_.blockSize);
        for (std::size_t at = 0; at < blocks_.size(); ++at)
          hasHoles_ |= punchHoles(
              blocks_[at], static_cast<int>(std::ceil(255 * options_.alphaCutoff)), out + 8 * at);
        break;
      case Bc3:
        encodeChannel(3, 0);
        loops.encodeColors(blocks_.data(), blocks_.size(), effort, out + 8, info_.blockSize);
        break;
      case Bc5: encodeChannel(1, 8); [[fallthrough]];
      case Bc4: encodeChannel(0, 0); break;
      case Bc7: {
        const double error = loops.encodeBc7(blocks_.data(), blocks_.size(), effort, out);
        return width_ % 4 == 0 && height_ == 4 ? std::optional(error) : std::nullopt;
      }
      default: encodeEtc2(blocks_, info_.format, effort, out);
    }
    return std::nullopt;
  }

  // A block that hangs over the edge repeats the last texels.
  void cutIntoBlocks() {
    blocks_.resize((width_ + 3) / 4);
    for (std::size_t y = 0; y < 4; ++y) {
      const TexelBytes* row = &bytes_[std::min(y, height_ - 1) * width_];
      for (std::size_t at = 0; at < width_ / 4; ++at)
        std::copy_n(row + 4 * at, 4, &blocks_[at][4 * y]);
      for (std::size_t x = width_ / 4 * 4; x < 4 * blocks_.size(); ++x)
        blocks_.back()[4 * y + x % 4] = row[std::min(x, width_ - 1)];
    }
  }

  // A channel that the format lacks does not count.
  double errorOf(const std::uint8_t* out) const {
    const std::size_t side = info_.blockSide;
    const std::size_t stride = width_ + side;
    std::vector<TexelBytes> decoded(stride * side);
    std::array<TexelBytes, mostTexelsInBlock> block;
    for (std::size_t left = 0; left < width_; left += side, out += info_.blockSize) {
      decodeToBytes(info_, out, block[0].data(), options_.effort);
      for (std::size_t y = 0; y < side; ++y)
        std::copy_n(&block[y * side], side, &decoded[y * stride + left]);
    }
    // Nobody sees the colour under one of BC1's holes.
    for (std::size_t at = 0; hasHoles_ && at < bytes_.size(); ++at) {
      TexelBytes& texel = decoded[at / width_ * stride + at % width_];
      if (texel[3] == 0) std::copy_n(bytes_[at].begin(), 3, texel.begin());
    }
    const Encoding& encoding = encodingOf(info_.format);
    const std::array<bool, 4> counts{true, encoding.colorChannels > 1, encoding.colorChannels > 2,
                                     encoding.alpha != Encoding::Alpha::None};
    double sum = 0;
    for (std::size_t y = 0; y < height_; ++y) {
      std::array<std::uint32_t, 4> squares{};
      for (std::size_t x = 0; x < width_; ++x) {
        for (std::size_t at = 0; at < 4; ++at) {
          const int gap = decoded[y * stride + x][at] - bytes_[y * width_ + x][at];
          squares[at] += gap * gap;
        }
      }
      sum += std::inner_product(squares.begin(), squares.end(), counts.begin(), 0.0);
    }
    return sum;
  }

  // The error of light with no limit is measured after x / (1 + x) has brought it below 1.
  double encodeHalfBlocks(std::uint8_t* out) {
    std::vector<HalfBlock> blocks((width_ + 3) / 4);
    for (std::size_t y = 0; y < 4; ++y) {
      if (y < height_) picture_.readRow(top_ + y, row_);
      for (std::size_t at = 0; at < 12 * blocks.size(); ++at)
        blocks[at / 12][4 * y + at / 3 % 4][at % 3] =
            halfOf(std::max(0.0F, row_[std::min(at / 3, width_ - 1)][at % 3]));
    }
    const auto shown = [](std::uint16_t half) {
      return 255 - 255 / (1.0 + meshopt_dequantizeHalf(half));
    };
    double sum = 0;
    for (std::size_t number = 0; number < blocks.size(); ++number) {
      const BlockBits bits = encodeBc6h(blocks[number], options_.effort);
      std::ranges::copy(bits, out + sizeof(bits) * number);
      if (!options_.measures) continue;
      const HalfBlock decoded = decodeBc6h(bits);
      for (std::size_t at = 0; at < 12 * height_; ++at) {
        const double gap = shown(decoded[at / 3][at % 3]) - shown(blocks[number][at / 3][at % 3]);
        sum += 4 * number + at / 3 % 4 < width_ ? gap * gap : 0;
      }
    }
    return sum;
  }

  const Picture& picture_;
  const EncodingOptions& options_;
  TextureFormatInfo info_;
  std::size_t width_;
  std::size_t top_ = 0;
  std::size_t height_ = 0;
  bool hasHoles_ = false;
  std::vector<Texel> row_;
  std::vector<TexelBytes> bytes_;
  std::vector<Block> blocks_;
};

}  // namespace

double encodeLevel(const Picture& picture, const EncodingOptions& options, std::uint8_t* out) {
  const TextureLevel shape =
      TextureView{options.format, picture.size.width, picture.size.height}.shapeOf(0);
  std::vector<double> errors(shape.rowCount);
  forRunsOfRows(shape.rowCount, std::size_t{shape.width} * infoOf(options.format).blockSide,
                [&](std::size_t begin, std::size_t end) {
                  BandEncoder encoder(picture, options);
                  for (std::size_t band = begin; band < end; ++band)
                    errors[band] = encoder.encode(band, out + band * shape.rowSize);
                });
  return std::accumulate(errors.begin(), errors.end(), 0.0);
}

}  // namespace kiln::pipeline
