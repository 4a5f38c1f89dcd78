#include "cli/printing/pack_listing.hpp"

#include <fmt/format.h>

#include "kiln/file.hpp"
#include "kiln/pack.hpp"
#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/text/json.hpp"

namespace kiln::cli {

using namespace pipeline;

std::optional<Json> listPack(const std::string& path) {
  const auto file = File::map(path.c_str());
  if (!file || !asText(file->bytes()).starts_with(textOf(packMagic))) return std::nullopt;
  const auto pack = viewAnyPack(file->bytes());
  if (!pack) fail({path}, describe(pack.error()), "pack it again");
  Json entries = Json::array();
  for (std::size_t number = 0; number < pack->entryCount; ++number) {
    const PackEntry entry = pack->entry(number);
    if (xxh3Of(entry.stored) != entry.checksum)
      fail({path}, fmt::format("the entry '{}' is damaged", entry.path), "pack it again");
    entries.push_back(Json{{"path", entry.path},
                           {"size", entry.size},
                           {"stored_size", entry.stored.size()},
                           {"offset", entry.stored.data() - file->bytes().data()}});
  }
  return Json{{"type", "pack"},
              {"version", formatVersion},
              {"target", nameOf(pack->target)},
              {"size", file->bytes().size()},
              {"entry_count", pack->entryCount},
              {"entries", std::move(entries)}};
}

}  // namespace kiln::cli
