#include "pipeline/base/sha256.hpp"

#include <fmt/format.h>
#ifdef _WIN32
#include <windows.h>
// It needs the one above.
#include <bcrypt.h>
#else
#include <fmt/ranges.h>
#include <nettle/sha2.h>
#endif

#include "pipeline/base/diagnostic.hpp"

namespace kiln::pipeline {

Digest sha256Of(std::string_view bytes) {
  Digest digest;
  auto* const data = reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes.data()));
#ifdef _WIN32
  static const BCRYPT_ALG_HANDLE algorithm = [] {
    BCRYPT_ALG_HANDLE opened = nullptr;
    BCryptOpenAlgorithmProvider(&opened, BCRYPT_SHA256_ALGORITHM, nullptr, 0);
    return opened;
  }();
  if (BCryptHash(algorithm, nullptr, 0, data, static_cast<ULONG>(bytes.size()), digest.data(),
                 sizeof(digest)) != 0)
    fail({}, "Windows cannot compute SHA-256");
#else
  sha256_ctx context;
  sha256_init(&context);
  sha256_update(&context, bytes.size(), data);
  sha256_digest(&context, digest.size(), digest.data());
#endif
  return digest;
}

std::string hexOf(const Digest& digest) { return fmt::format("{:02x}", fmt::join(digest, "")); }

}  // namespace kiln::pipeline
