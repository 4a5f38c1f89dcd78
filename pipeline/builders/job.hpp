#pragma once

#include <optional>
#include <string>

#include "kiln/format.hpp"
#include "pipeline/base/wire.hpp"
#include "pipeline/builders/settings.hpp"
#include "pipeline/builders/targets.hpp"

namespace kiln::pipeline {

// One piece of work, which makes at most one file. Equal jobs over equal files give equal bytes.
//
// An entry of the manifest becomes a job of its type's main kind. A type may have more kinds, which
// only other jobs ask for: a check, a variant, a material inside a model. Each of those has a
// payload, a struct with the kind's name in `static constexpr std::string_view kind`.
struct Job {
  std::string type;    // The name of its list, such as "meshes".
  std::string source;  // An asset path.
  Settings settings;   // These hold only what a user can set.
  Target target = Target::OpenGl;
  // Tells apart the files that are made from one source, as in "lit@TAG.keffect".
  std::string tag;
  std::string kind;     // The main kind has no name.
  std::string payload;  // The kind's struct, as wire.hpp writes it.
  // The project defines the type. Kiln may have a type of the same name, which other assets still
  // use.
  bool isOfOwnType = false;

  bool operator==(const Job&) const = default;
};

template <typename Wire>
void fields(Wire& wire, Job& it) {
  wire(it.type, it.source, it.settings, it.target, it.tag, it.kind, it.payload, it.isOfOwnType);
}

// The job as one of the payload's kind.
template <typename Payload>
Job withPayload(Job job, const Payload& payload) {
  job.kind = Payload::kind;
  if constexpr (!std::is_empty_v<Payload>) job.payload = toWire(payload);
  return job;
}

template <typename Payload>
Payload payloadOf(const Job& job) {
  if constexpr (std::is_empty_v<Payload>) {
    return {};
  } else {
    return fromWire<Payload>(job.payload);
  }
}

// Chooses between the native and the classic format, for the types that have both.
extern const Setting formatSetting;

// Replaces the path that a type would give its file.
extern const Setting outputSetting;

// A type that takes arguments, in an entry or after `kiln cook`, has a list setting of this name.
inline constexpr std::string_view argumentsName = "arguments";

bool isClassic(const Job& job);

// Fails if a built file cannot be that large.
void requireAssetSize(std::uint64_t size, const Job& job);

// "a/name@tag.ext" from "a/name.ext"; the path itself if the tag is empty.
std::string withTag(std::string_view path, std::string_view tag);

}  // namespace kiln::pipeline
