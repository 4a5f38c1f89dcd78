#include "pipeline/builders/atlas/image_list.hpp"

#include <set>

#include <fmt/format.h>

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/glob.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/atlas/atlas_builder.hpp"
#include "pipeline/builders/texture/texture_builder.hpp"
#include "pipeline/script/fields.hpp"

namespace kiln::pipeline {
namespace {

struct ImageMatches {
  Words paths;
  std::string pattern;  // As an asset path.
};

// It looks beside the list first, and then from the roots. A glob takes only images.
ImageMatches findImages(Value written, Context& context) {
  const Location where = written.location();
  const std::string own = withForwardSlashes(written.text());
  for (const std::string& place : {joinPath(folderOf(written.document().file().path), own), own}) {
    const std::optional<std::string> pattern = tryAssetPath(place);
    if (!pattern) continue;
    if (!isGlob(*pattern) && context.has(*pattern))
      return {{context.find(*pattern, where).path}, *pattern};
    Words paths = isGlob(*pattern) ? context.glob(*pattern) : Words();
    std::erase_if(paths,
                  [](const std::string& it) { return !hasExtension(it, textureType.extensions); });
    if (!paths.empty()) return {std::move(paths), *pattern};
  }
  fail(where, fmt::format("{} '{}'", isGlob(own) ? "no image fits" : "cannot find", own),
       !isGlob(own) && extensionOf(own).empty()
           ? fmt::format("for the images of a folder, write {}", luaQuoted(joinPath(own, "**/*")))
           : fmt::format("looked beside the atlas, and {}", context.describeRoots()));
}

// A name starts where the pattern's first wildcard is. A file that is named only by a number keeps
// its folder, as in "walk/01".
std::string usualNameOf(std::string_view path, std::string_view pattern) {
  const std::string bare = composed(replaceExtension(path, ""));
  const std::vector<std::string_view> parts = split(bare, '/');
  std::ptrdiff_t fixed = std::ranges::count(pattern.substr(0, pattern.find_first_of("*?")), '/');
  if (fixed > 0 && fixed + 1 == std::ssize(parts) && std::ranges::all_of(parts.back(), isDigit))
    --fixed;
  return join(std::span(parts).subspan(std::min(fixed, std::ssize(parts) - 1)), "/");
}

void requireNoSettings(Value root) {
  for (const Value field : root.fields()) {
    if (std::ranges::count(atlasType.settings, foldKey(field.key()),
                           [](const Setting* it) { return foldKey(it->name); }) > 0)
      fail(field.keyLocation(),
           fmt::format("{} is a setting, which may differ between targets", field.key()),
           fmt::format("move it to the atlas's entry in the manifest: {{ path = {}, {} = {} }}",
                       luaQuoted(root.document().file().path), field.key(), field.describe()));
  }
}

void setPivot(ListedImage& image, Value pivot, Value pivotPixels) {
  for (const Value it : {pivot, pivotPixels}) {
    if (it && it.itemCount() != 2)
      it.reject("must be two numbers, x and then y", "write it without names, as in { 0.5, 1 }");
  }
  if (pivot && pivotPixels) pivotPixels.reject("says the same thing as pivot", "remove one");
  if (pivot || pivotPixels)
    std::tie(image.pivot, image.pivotPixels) = std::pair(pivot, pivotPixels);
}

}  // namespace

std::vector<ListedImage> readImageList(const Document& list, Context& context) {
  const Value root = list.root();
  requireNoSettings(root);
  const auto [entries, usualPivot, usualPivotPixels, usualTrim] =
      knownFields(root, {"images", "pivot", "pivot_pixels", "trim"});
  if (!entries || entries.isEmptyTable())
    fail(root.location(), "the atlas lists no images",
         R"(write return { images = { "sprites/*.png" } })");
  ListedImage usual{.trim = usualTrim};
  setPivot(usual, usualPivot, usualPivotPixels);

  std::vector<ListedImage> images;
  std::map<std::string, std::size_t> numbers;  // Of each file's latest listing.
  std::set<std::string> named;
  for (const Value entry : entries.isText() ? std::vector{entries} : itemsOf(entries)) {
    const auto [path, name, pivot, pivotPixels, border, trim, grid] =
        entry.isTable() ? knownFields(entry, {"path", "name", "pivot", "pivot_pixels", "border",
                                              "trim", "grid"})
                        : std::array<Value, 7>{entry};
    if (!path) entry.reject("has no path");
    const auto [paths, pattern] = findImages(path, context);
    for (const std::string& file : paths) {
      // An image that gets a second name or a second grid gives more sprites.
      if (numbers.contains(file) &&
          ((name && named.contains(file)) || (images[numbers[file]].grid && (grid || name))))
        numbers.erase(file);
      if (name) named.insert(file);
      const auto [known, isNew] = numbers.try_emplace(file, images.size());
      ListedImage& image = isNew ? images.emplace_back(usual) : images[known->second];
      if (isNew)
        std::tie(image.path, image.name, image.entry) =
            std::tuple(file, usualNameOf(file, pattern), entry);
      if (name)
        image.name =
            composed(name.text()) + (isGlob(pattern) ? '/' + usualNameOf(file, pattern) : "");
      setPivot(image, pivot, pivotPixels);
      if (border) image.border = border;
      if (trim) image.trim = trim;
      if (grid) image.grid = grid;
    }
  }
  return images;
}

}  // namespace kiln::pipeline
