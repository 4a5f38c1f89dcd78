#include "pipeline/builders/atlas/atlas_layout.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/system/parallel.hpp"
#include "pipeline/base/text/byte_size.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/atlas/cell.hpp"
#include "pipeline/builders/atlas/cutting.hpp"
#include "pipeline/script/evaluate.hpp"

namespace kiln::pipeline {
namespace {

// The sprites so far. Those with equal texels share a bitmap.
class SpriteSet {
 public:
  SpriteSet(CellRules rules, std::uint32_t pageSide) : rules_(rules), pageSide_(pageSide) {}

  void add(CutSprite sprite, const ListedImage& listed) {
    if (sprite.name.empty() || std::ranges::any_of(sprite.name, isControl))
      listed.entry.reject("gives a sprite a name that is empty, or has a control character");
    requireRoom(sprite, listed);
    const Hash hash = hashOf(sprite.bitmap.texels, sprite.bitmap.size.width);
    const auto [bitmap, isNewBitmap] = numbers_.try_emplace({hash.low, hash.high}, bitmaps_.size());
    if (isNewBitmap) {
      byteCount_ += 4 * rules_.unitsFor(sprite.bitmap.size).area() * rules_.unit * rules_.unit;
      bitmaps_.push_back(std::move(sprite.bitmap));
    }
    const auto [known, isNew] =
        sprites_.try_emplace(sprite.name, Member{sprite.record, bitmap->second, &listed});
    if (!isNew)
      fail(listed.entry.location(),
           fmt::format("two sprites are called '{}': one from '{}', and one from '{}'", sprite.name,
                       known->second.listed->path, listed.path),
           R"(rename a file, or give an entry a name: { path = "...", name = "other" })");
    if (sprites_.size() > maxSprites || byteCount_ > maxAssetSize * 15 / 16)
      fail(listed.entry.location(),
           fmt::format("the atlas passes its limits of {} sprites and {} of pages", maxSprites,
                       describeBytes(maxAssetSize)),
           "split it");
  }

  std::uint64_t byteCount() const { return byteCount_; }

  std::pair<BuiltSprites, std::vector<Bitmap>> pack() && {
    std::vector<Extent> cells(bitmaps_.size());
    std::ranges::transform(bitmaps_, cells.begin(),
                           [&](const Bitmap& it) { return rules_.unitsFor(it.size); });
    Packing packing = packRectangles(cells, pageSide_ / rules_.unit);
    for (Placement& place : packing.placements)
      place = {place.page, place.x * rules_.unit, place.y * rules_.unit};

    BuiltSprites built;
    for (auto& [name, member] : sprites_) {
      const auto [page, x, y] = packing.placements[member.bitmap];
      if (const Extent size = bitmaps_[member.bitmap].size; size.area() > 0)
        member.record.place = pageRectangleOf({page, x + rules_.margin, y + rules_.margin}, size);
      built.emplace_hint(built.end(), name, member.record);
    }
    std::vector<Bitmap> pages;
    for (const auto [across, down] : packing.pages)
      pages.push_back(blankBitmap({across * rules_.unit, down * rules_.unit}, 4));
    inParallel(bitmaps_.size(), 16, allowedThreads(), [&](std::size_t begin, std::size_t end) {
      for (std::size_t at = begin; at < end; ++at)
        paste(rules_.cellOf(std::move(bitmaps_[at])), packing.placements[at],
              pages[packing.placements[at].page]);
    });
    return {std::move(built), std::move(pages)};
  }

 private:
  struct Member {
    SpriteRecord record;
    std::size_t bitmap;
    const ListedImage* listed;
  };

  void requireRoom(const CutSprite& sprite, const ListedImage& listed) const {
    const Extent units = rules_.unitsFor(sprite.bitmap.size);
    const std::uint32_t side = rules_.unit * std::max({units.width, units.height, 1U});
    if (side <= pageSide_) return;
    fail(
        listed.entry.location(),
        fmt::format("the sprite '{}' from '{}' is {} x {}, which with its margins is larger than a "
                    "page of {} x {}",
                    sprite.name, listed.path, sprite.bitmap.size.width, sprite.bitmap.size.height,
                    pageSide_, pageSide_),
        fmt::format("set page_size to {} or more, give the image a grid, or list it under textures",
                    side));
  }

  CellRules rules_;
  std::uint32_t pageSide_;
  std::map<std::string, Member> sprites_;
  std::vector<Bitmap> bitmaps_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::size_t>
      numbers_;  // Of the bitmaps, by their hashes.
  std::uint64_t byteCount_ = 0;
};

// Decodes the first images side by side: as many as make a few megabytes of files, and at least
// one.
std::vector<Bitmap> decodeSome(std::span<const ListedImage> images, Context& context) {
  constexpr std::size_t enoughBytes = std::size_t{2} << 20;
  const std::size_t enoughFiles = 32 * allowedThreads();
  std::vector<SourceFile> files;
  for (std::size_t bytes = 0;
       files.size() < std::min(images.size(), enoughFiles) && bytes < enoughBytes;)
    bytes += files.emplace_back(context.read(images[files.size()].path)).contents.size();
  std::vector<Bitmap> decoded(files.size());
  inParallel(files.size(), 1, allowedThreads(), [&](std::size_t at, std::size_t /*end*/) {
    decoded[at] = decodeSpriteImage(std::move(files[at]));
  });
  return decoded;
}

}  // namespace

const Setting paddingSetting{
    .name = "padding",
    .fallback = "1",
    .help = "How many texels on each side of a sprite repeat its edge. Mips may raise it.",
    .refine = [](Words& words, const Location& where) {
      checkWholeNumber(words[0], "padding", 0, 256, where);
    }};

std::pair<BuiltSprites, std::vector<Bitmap>> layOutAtlas(const Job& job, PageLayout layout,
                                                         Context& context) {
  if (hasExtension(job.source, textureType.extensions))
    fail({},
         fmt::format("'{}' is an image, and an atlas is a Lua file that lists images", job.source),
         fmt::format("list a file with: return {{ images = {{ {} }} }}", luaQuoted(job.source)));
  const std::unique_ptr<Document> list = evaluate(context.read(job.source), context);
  const std::vector<ListedImage> images = readImageList(*list, context);
  SpriteSet sprites({layout, job.settings.wholeNumber(paddingSetting)},
                    job.settings.wholeNumber(pageSizeSetting));
  for (std::size_t next = 0, reserved = 0; next < images.size();) {
    for (const Bitmap& image : decodeSome(std::span(images).subspan(next), context)) {
      for (CutSprite& sprite : cutSprites(image, images[next]))
        sprites.add(std::move(sprite), images[next]);
      ++next;
    }
    // The texels are held as sprites or pages, and again as the file of parts.
    if (2 * sprites.byteCount() > reserved)
      context.reserveMemory(reserved = 3 * sprites.byteCount());
  }
  return std::move(sprites).pack();
}

}  // namespace kiln::pipeline
