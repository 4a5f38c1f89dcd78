#include <memory>

#include <fmt/format.h>

#include "cli/command.hpp"
#include "pipeline/base/system/http.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/byte_size.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/engine/cache/trim.hpp"

namespace kiln::cli {
namespace {

struct CacheFlags {
  std::string folder;
  std::string mostSize;
  bool json = false;
};

std::string describe(CacheSize size) {
  return fmt::format("{} in {}", describeBytes(size.bytes),
                     counted(size.fileCount, "file", "files"));
}

ExitStatus runCache(const CacheFlags& flags) {
  const std::string usual = fromHostPath(environmentVariable("KILN_CACHE"));
  const std::string folder =
      !flags.folder.empty() ? flags.folder : usual.substr(0, usual.find(';'));
  if (folder.empty() || isUrl(folder))
    throw WrongCall(errorAt({}, "name a cache's folder",
                            "for a server, run this there, on the folder that it serves"));
  const auto mostBytes = bytesIn(flags.mostSize);
  if (!flags.mostSize.empty() && !mostBytes)
    throw WrongCall(errorAt({}, fmt::format("--max-size cannot be '{}'", flags.mostSize),
                            "give a size such as 20GB"));
  if (!systemDisk().is(FileKind::Folder, folder))
    fail({}, fmt::format("'{}' is not a folder", folder));

  const auto [kept, removed] = trimCache(folder, mostBytes, systemDisk());
  const Json facts = Json{{"size", kept.bytes},
                          {"file_count", kept.fileCount},
                          {"removed_size", removed.bytes},
                          {"removed_count", removed.fileCount}};
  print(stdout,
        (flags.json ? jsonText(facts)
                    : describe(kept) + (mostBytes ? "; removed " + describe(removed) : "")) +
            '\n');
  return ExitStatus::Success;
}

}  // namespace

Command cacheCommand() {
  const auto flags = std::make_shared<CacheFlags>();
  return {"cache",
          "Show the size of a cache's folder, and trim it",
          {{"DIR", &flags->folder, "", "By default the first in KILN_CACHE"},
           {"--max-size", &flags->mostSize, "SIZE",
            "Remove the oldest files until the rest fit, such as 20GB"},
           {"--json", &flags->json, "", "Print the result as JSON"}},
          [flags] { return runCache(*flags); }};
}

}  // namespace kiln::cli
