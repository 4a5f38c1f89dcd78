#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/wire.hpp"
#include "pipeline/builders/external/type_table.hpp"
#include "pipeline/engine/cache/cache_entry.hpp"
#include "pipeline/engine/cache/cache_store.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/kept_files.hpp"
#include "tests/support/project.hpp"

namespace kiln::pipeline {
namespace {

// The input is an entry without its seal.
bool runCacheEntry(const std::string& input) {
  const Digest key{};
  const auto runs = decodeEntry(key, toWire(sha256Of(toWire(key) + input)) + input);
  if (!runs || runs->empty()) return false;
  for (const CachedRun& run : *runs) {
    rendered(run.record.diagnostics);
    for (const Registration& registration : run.record.registrations) {
      const std::string path = outputPathOf(builderOf(registration.job), registration.job);
      requireOfReader(!isAbsolute(path) && ('/' + path + '/').find("/../") == std::string::npos,
                      path + " is outside the output folder");
    }
  }
  requireOfReader(decodeEntry(key, encodeEntry(key, runs->front(), *runs)).has_value(),
                  "what it writes does not read back");
  return true;
}

// What a real build stores.
Files cacheEntrySeeds() {
  Files cache;
  TestProject test("", keptFiles("released/1/sources"));
  test.setManifest(
      "meshes = { 'limb.mesh' }, effects = { '*.effect' }, notes = { { path = 'hello.txt', "
      "arguments = { '!' } } }");
  test.cache = &cache;
  test.build();
  Files seeds;
  for (const auto& [name, bytes] : cache) {
    if (name.starts_with(entriesFolder)) seeds[name] = bytes.substr(sizeof(Digest));
  }
  return seeds;
}

}  // namespace

const FuzzTarget cacheEntryTarget{"cache_entry", runCacheEntry, cacheEntrySeeds};

}  // namespace kiln::pipeline
