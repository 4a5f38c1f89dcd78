#pragma once

// What a job reads is known only once it has run. So a cache has an entry for the job alone, which
// lists its last few runs, each with the questions that it asked. A run serves a checkout that
// gives the same answers. Its file is stored apart, by its digest.
//
// An entry is the SHA-256 of its key and the rest, and then its runs as wire.hpp writes them.
// Kiln's identity is in the key, so the layout is free to change.

#include "pipeline/base/sha256.hpp"
#include "pipeline/builders/job_record.hpp"

namespace kiln::pipeline {

// A Lookup or a Listing, with nothing in it that belongs to one checkout.
struct CachedQuestion {
  enum class Kind : std::uint8_t { Find, Read, Glob };

  Kind kind = Kind::Find;
  Lookup::Place place = Lookup::Place::Roots;
  std::string path;
  std::optional<std::uint32_t> onlyRoot;  // The root's place in the project's list of roots.
  // The answer: the file that was found, if any, and the hash of its contents or of a glob's
  // matches.
  std::string foundPath;
  std::uint32_t foundRoot = 0;
  Hash hash;
  Digest digest{};  // The contents again, in a hash that nobody can forge.

  bool operator==(const CachedQuestion&) const = default;
};

struct CachedRun {
  std::vector<CachedQuestion> questions;
  std::optional<Digest> roots;  // Set if it spells out one of them, as a message's place does.
  JobRecord record;             // The record's look-ups and listings are in `questions` instead.
  std::optional<Digest> file;
  std::uint64_t fileSize = 0;
  std::int64_t microseconds = 0;
};

inline constexpr std::size_t mostEntryBytes = std::size_t{16} << 20;

// The newest first. Nothing if it is damaged, or asks for what no job could: a file outside the
// output folder, or a program to be started.
std::optional<std::vector<CachedRun>> decodeEntry(const Digest& key, std::string_view bytes);
// With this run in place of any that had the same answers, and without the oldest if there are
// many.
std::string encodeEntry(const Digest& key, const CachedRun& newest,
                        const std::vector<CachedRun>& others);

// Whether decodeEntry would take it.
bool isSound(const CachedRun& run);

}  // namespace kiln::pipeline
