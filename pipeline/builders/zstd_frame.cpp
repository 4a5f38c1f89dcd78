#include "pipeline/builders/zstd_frame.hpp"

#include <memory>

#include <zstd.h>

namespace kiln::pipeline {

std::string zstdFrame(std::span<const std::string> pieces, int level) {
  std::size_t size = 0;
  std::size_t room = 0;
  for (const std::string& piece : pieces) {
    size += piece.size();
    room += ZSTD_compressBound(piece.size());
  }
  const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                        ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
  ZSTD_CCtx_setPledgedSrcSize(context.get(), size);

  std::string frame(room, '\0');
  ZSTD_outBuffer out{frame.data(), frame.size(), 0};
  for (const std::string& piece : pieces) {
    ZSTD_inBuffer in{piece.data(), piece.size(), 0};
    // With this much room, only memory can run out.
    if (ZSTD_compressStream2(context.get(), &out, &in,
                             &piece == &pieces.back() ? ZSTD_e_end : ZSTD_e_flush) != 0)
      throw std::bad_alloc();
  }
  frame.resize(out.pos);
  return frame;
}

}  // namespace kiln::pipeline
