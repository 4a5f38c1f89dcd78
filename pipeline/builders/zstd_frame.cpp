#include "pipeline/builders/zstd_frame.hpp"

#include <zstd.h>

#include "pipeline/base/diagnostic.hpp"

namespace kiln::pipeline {

ZstdWriter::ZstdWriter(int level) : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  if (!context_) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, level);
}

void ZstdWriter::start(std::uint64_t size) {
  ZSTD_CCtx_reset(context_.get(), ZSTD_reset_session_only);
  ZSTD_CCtx_setPledgedSrcSize(context_.get(), left_ = size);
}

std::string ZstdWriter::add(std::string_view piece) {
  if (piece.empty()) return {};
  std::string part(ZSTD_compressBound(piece.size()), '\0');
  ZSTD_outBuffer out{part.data(), part.size(), 0};
  ZSTD_inBuffer in{piece.data(), piece.size(), 0};
  left_ -= piece.size();
  const std::size_t result =
      ZSTD_compressStream2(context_.get(), &out, &in, left_ == 0 ? ZSTD_e_end : ZSTD_e_flush);
  if (result != 0) fail({}, std::string("zstd cannot compress: ") + ZSTD_getErrorName(result));
  part.resize(out.pos);
  return part;
}

std::string zstdFrame(std::span<const std::string> pieces, int level) {
  std::size_t size = 0;
  for (const std::string& piece : pieces) size += piece.size();
  ZstdWriter writer(level);
  writer.start(size);
  std::string frame;
  for (const std::string& piece : pieces) frame += writer.add(piece);
  return frame;
}

}  // namespace kiln::pipeline
