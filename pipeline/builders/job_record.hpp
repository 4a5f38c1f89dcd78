#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pipeline/base/hash.hpp"
#include "pipeline/base/sources/source_tree.hpp"
#include "pipeline/builders/job.hpp"

namespace kiln::pipeline {

// A question that a job asked about a file, and the answer that it got. No part of it is absolute
// unless the file is outside the project, so it holds when the project moves.
struct Lookup {
  enum class Place : std::uint8_t {
    Roots,    // `path` is an asset path.
    Disk,     // `path` is absolute, or starts from the project's folder.
    Program,  // `path` is looked for as for Disk, and then in the folders of PATH.
    Library,  // It is a file name, for the folders of libraryFolders().
  };

  std::string path;
  std::optional<std::string> onlyRoot;
  Place place = Place::Roots;

  std::string found;             // The file's project path; empty if there was none.
  std::optional<Hash> contents;  // Set if the job read the file; zeros if what it read is unknown.
  FileStamp stamp;               // The file's stamp from just before the job read it.

  bool operator==(const Lookup&) const = default;
};

// Asks the question again.
std::optional<Source> answer(const Lookup& lookup, SourceTree& tree);

struct Listing {
  std::string pattern;
  Hash matches;

  bool operator==(const Listing&) const = default;
};

Hash hashOfMatches(const std::vector<std::string>& paths);

// A job that another asks for. Its settings are only its own; the project's defaults lie under
// them.
struct Registration {
  Job job;
  // Where the job is asked for. If this is empty, the asker's own place stands in.
  Location origin;
};

// What a job tells others of its work, such as a shader's inputs. Those that use it, and not the
// job's file, run again only when it changes.
struct Summary {
  std::string bytes;  // The bytes are from the last run that succeeded, and empty if none has.
  bool hasFailed = true;

  Hash hash() const { return hashOf(bytes, hasFailed); }
};

// What one job wants of another.
enum class Wanted : std::uint8_t { File, Summary, Parts };

// Something of another job's that a job asked for.
struct Use {
  Registration producer;
  Wanted wanted = Wanted::File;
  // The hash of the whole file, summary or import. There is none if it was not ready.
  std::optional<Hash> contents;
  // For parts, the names and hashes of those that the job read. No other part matters to it.
  std::vector<std::pair<std::string, Hash>> parts;
};

// All that a job did besides returning its bytes, in the order that it did it.
struct JobRecord {
  std::vector<Lookup> lookups;
  std::vector<Listing> listings;
  std::vector<Use> uses;
  std::vector<Registration> registrations;
  std::vector<Diagnostic> diagnostics;
  std::string summary;
  std::uint64_t count = 0;  // How many triangles, say, the file has; see AssetType::counts.

  std::uint8_t askedTraits = 0;  // A bit for each Trait that it asked its target about.

  // The uses that were not ready. If there are any, the job stopped for them.
  std::vector<Use> awaited() const;
};

// clang-format off
template <typename Wire> void fields(Wire& wire, Diagnostic& it) { wire(it.severity, it.location, it.cause, it.remedy, it.warningName); }
template <typename Wire> void fields(Wire& wire, Lookup& it) { wire(it.path, it.onlyRoot, it.place, it.found, it.contents, it.stamp); }
template <typename Wire> void fields(Wire& wire, Listing& it) { wire(it.pattern, it.matches); }
template <typename Wire> void fields(Wire& wire, Registration& it) { wire(it.job, it.origin); }
template <typename Wire> void fields(Wire& wire, Use& it) { wire(it.producer, it.wanted, it.contents, it.parts); }
template <typename Wire> void fields(Wire& wire, JobRecord& it) { wire(it.lookups, it.listings, it.uses, it.registrations, it.diagnostics, it.summary, it.count, it.askedTraits); }
template <typename Wire> void fields(Wire& wire, Summary& it) { wire(it.bytes, it.hasFailed); }
// clang-format on

}  // namespace kiln::pipeline
