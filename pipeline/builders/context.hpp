#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pipeline/base/hash.hpp"
#include "pipeline/base/source_tree.hpp"
#include "pipeline/builders/job.hpp"
#include "pipeline/script/script_host.hpp"

namespace kiln::pipeline {

// A question that a job asked about a file, and the answer that it got.
struct Lookup {
  std::string assetPath;
  std::optional<std::uint32_t> onlyRoot;
  std::string found;             // The file's project path; empty if there was none.
  std::optional<Hash> contents;  // Set if the job read the file.

  bool operator==(const Lookup&) const = default;
};

struct Listing {
  std::string pattern;
  Hash matches;

  bool operator==(const Listing&) const = default;
};

// A job that another asks for. Its settings are only its own; the project's defaults lie under
// them.
struct Registration {
  Job job;
  Location origin;
};

// All that a job did besides returning its bytes.
struct JobRecord {
  std::vector<Lookup> lookups;
  std::vector<Listing> listings;
  std::vector<Registration> registrations;
  std::vector<Diagnostic> diagnostics;
};

extern const Warning letterCaseWarning;

// A builder's only way to the world. It records every question and answer, so a builder cannot
// forget a dependency. `where` is always the place that names the file; leave it empty for the
// job's own source, whose place is in the manifest.
class Context final : public ScriptHost {
 public:
  explicit Context(SourceTree& tree) : tree_(tree) {}

  SourceFile read(std::string_view assetPath, const Location& where = {});
  std::optional<SourceFile> tryRead(std::string_view assetPath, const Location& where) override;
  // Looks only in the folder of `neighbour`, in its root.
  std::optional<SourceFile> tryReadBeside(const Source& neighbour, std::string_view relativePath,
                                          const Location& where);
  // Depends on where the file is, and not on what it holds.
  Source find(std::string_view assetPath, const Location& where);
  std::vector<std::string> glob(std::string_view pattern);

  void registerJob(Job job, Location origin);
  void report(Diagnostic diagnostic) override;

  std::string describeRoots() const override { return tree_.describeRoots(); }
  [[noreturn]] void failNotFound(std::string_view assetPath, const Location& where) const;

  JobRecord takeRecord() { return std::move(record_); }

 private:
  std::optional<SourceFile> lookUp(Lookup lookup, bool readContents, const Location& where);

  SourceTree& tree_;
  JobRecord record_;
};

Hash hashOfMatches(const std::vector<std::string>& paths);

}  // namespace kiln::pipeline
