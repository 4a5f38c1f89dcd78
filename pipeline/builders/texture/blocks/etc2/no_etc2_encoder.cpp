// This stands in place of etc2_encoder.cpp on a system that does not have Etc2Comp.

#include "pipeline/base/diagnostic.hpp"
#include "pipeline/builders/texture/blocks/etc2/etc2.hpp"

namespace kiln::pipeline {

void encodeEtc2(std::span<const Block> /*blocks*/, TextureFormat /*format*/, Effort /*effort*/,
                std::uint8_t* /*out*/) {
  fail({}, "ETC2 needs the library Etc2Comp, and this Kiln was built without it",
       R"(for gles, set encoding = "auto")");
}

}  // namespace kiln::pipeline
