#include "cli/printing/pack_listing.hpp"

#include <fmt/core.h>

#include "kiln/file.hpp"
#include "kiln/pack.hpp"
#include "pipeline/base/diagnostic.hpp"

namespace kiln::cli {

using namespace pipeline;

std::optional<Fact> listPack(const std::string& path) {
  const auto file = File::map(path.c_str());
  if (!file || !asText(file->bytes()).starts_with(textOf(packMagic))) return std::nullopt;
  const auto pack = viewAnyPack(file->bytes());
  if (!pack) fail({path}, describe(pack.error()), "pack it again");
  Fact entries = Fact::list();
  for (std::size_t number = 0; number < pack->entryCount; ++number) {
    const PackEntry entry = pack->entry(number);
    if (xxh3Of(entry.stored) != entry.checksum)
      fail({path}, fmt::format("the entry '{}' is damaged", entry.path), "pack it again");
    entries.add(Fact()
                    .add("path", entry.path)
                    .add("size", entry.size)
                    .add("stored_size", entry.stored.size())
                    .add("offset", entry.stored.data() - file->bytes().data()));
  }
  return Fact()
      .add("type", "pack")
      .add("version", formatVersion)
      .add("target", nameOf(pack->target))
      .add("size", file->bytes().size())
      .add("entry_count", pack->entryCount)
      .add("entries", std::move(entries));
}

}  // namespace kiln::cli
