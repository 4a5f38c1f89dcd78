// This stands in place of astc.cpp on a system that does not have astcenc's header.

#include "pipeline/base/diagnostic.hpp"
#include "pipeline/builders/texture/blocks/astc/astc.hpp"

namespace kiln::pipeline {
namespace {

[[noreturn]] void failWithoutAstcenc() {
  fail({}, "ASTC needs the library astcenc, and this Kiln was built without it",
       "choose another encoding, or install astcenc and build Kiln again");
}

}  // namespace

AstcCodec& AstcCodec::of(TextureFormat /*format*/, Effort /*effort*/) { failWithoutAstcenc(); }
void AstcCodec::encode(std::span<std::uint8_t> /*texels*/, std::uint32_t /*width*/,
                       std::uint8_t* /*out*/) {
  failWithoutAstcenc();
}
void AstcCodec::decode(const std::uint8_t* /*block*/, std::uint8_t* /*texels*/) {
  failWithoutAstcenc();
}

}  // namespace kiln::pipeline
