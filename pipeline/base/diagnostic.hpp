#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

namespace kiln::pipeline {

struct Location {
  // The path starts from the project's folder, so that it holds when the project moves.
  std::string path;
  std::uint32_t line = 0;    // Lines count from 1, and 0 means the file as a whole.
  std::uint32_t column = 0;  // Columns count bytes, from 1.

  bool operator==(const Location&) const = default;
};

template <typename Wire>
void fields(Wire& wire, Location& it) {
  wire(it.path, it.line, it.column);
}

// "path:line:column", with the path as it is stored.
std::string toString(const Location& location);

enum class Severity : std::uint8_t {
  Quotation,  // What another program printed, to be shown as it is.
  Note,
  Warning,
  // The asset can be built, but would not be what its author made. The project's warning policy
  // turns this into an error, or into a warning if the project accepts the loss.
  Loss,
  Error
};

struct Diagnostic {
  Severity severity = Severity::Error;
  Location location;  // Empty where the caller knows the place better, such as a manifest's entry.
  std::string cause;
  std::string remedy;
  std::string warningName;

  bool operator==(const Diagnostic&) const = default;
};

// A kind of fault that does not stop a builder. By its name, `settings.warnings` makes it silent, a
// warning or an error.
struct Warning {
  std::string_view name;
  std::string_view help;
  bool isLoss = false;  // Every fault of this kind changes the picture.

  Diagnostic at(Location location, std::string cause, std::string remedy = {}) const;
  // Raises the warning as a loss, for a kind of which only some faults change the picture.
  Diagnostic lossAt(Location location, std::string cause, std::string remedy = {}) const;
};

// The pipeline's one way to report bad data. Whoever runs a job catches it and fails that job.
class Failure : public std::exception {
 public:
  explicit Failure(Diagnostic error) : diagnostic(std::move(error)) {}
  const char* what() const noexcept override { return diagnostic.cause.c_str(); }

  Diagnostic diagnostic;
};

Diagnostic errorAt(Location location, std::string cause, std::string remedy = {});
[[noreturn]] void fail(Location location, std::string cause, std::string remedy = {});

// The lines that a user sees, each ended. `projectFolder` is the project as the user named it.
std::string render(const Diagnostic& diagnostic, std::string_view projectFolder);

}  // namespace kiln::pipeline
