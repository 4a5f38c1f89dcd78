#include "kiln/c/bridge.hpp"

namespace kiln::c {
namespace {

static_assert(static_cast<int>(ErrorCode::TooLarge) + 1 == KILN_TOO_LARGE);

// It holds either an Error or a fixed text. An Error is put into words only if somebody asks.
struct LatestError {
  std::optional<Error> error;
  const char* cause = "there has been no error";
};
thread_local LatestError latestError;

}  // namespace

kiln_status failed(const Error& error) {
  latestError = {error};
  return static_cast<kiln_status>(static_cast<int>(error.code) + 1);
}

kiln_status failed(kiln_status status, const char* cause) {
  latestError = {std::nullopt, cause};
  return status;
}

}  // namespace kiln::c

const char* kiln_last_error() {
  const auto& [error, cause] = kiln::c::latestError;
  if (!error) return cause;
  thread_local std::array<char, 256> text;
  text[kiln::describe(*error).copy(text.data(), text.size() - 1)] = '\0';
  return text.data();
}
