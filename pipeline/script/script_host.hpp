#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "pipeline/base/sources/source_file.hpp"

namespace kiln::pipeline {

inline constexpr std::uint64_t defaultLuaMemory = std::uint64_t{2} << 30;

// All that a script can reach outside its sandbox.
class ScriptHost {
 public:
  virtual ~ScriptHost() = default;

  // Returns nothing if no root has the file. `where` is the place that asks for it.
  virtual std::optional<SourceFile> tryRead(std::string_view assetPath, const Location& where) = 0;
  virtual std::string describeRoots() const = 0;
  virtual void report(Diagnostic diagnostic) = 0;
  // Returns how many bytes each script may allocate.
  virtual std::uint64_t luaMemory() const = 0;
};

}  // namespace kiln::pipeline
