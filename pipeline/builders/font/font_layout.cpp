#include "pipeline/builders/font/font_layout.hpp"

#include <fmt/format.h>

#include "kiln/internal/characters.hpp"
#include "pipeline/base/system/parallel.hpp"
#include "pipeline/base/text/byte_size.hpp"
#include "pipeline/builders/font/character_set.hpp"
#include "pipeline/builders/font/distance_field.hpp"
#include "pipeline/builders/font/face_choice.hpp"
#include "pipeline/builders/font/font_settings.hpp"
#include "pipeline/builders/font/kerning.hpp"

namespace kiln::pipeline {
namespace {

// Each character has the glyph of the first face that has one.
std::map<char32_t, ChosenGlyph> glyphsOnOffer(std::span<const Face> faces) {
  std::map<char32_t, ChosenGlyph> offered;
  for (std::uint32_t number = 0; number < faces.size(); ++number) {
    for (const auto& [character, glyph] : faces[number].characterMap()) {
      if (!isInvisible(character) && character != '\t')
        offered.emplace(character, ChosenGlyph{character, number, glyph});
    }
  }
  return offered;
}

// Returns them in rising order. The space is always among them, and the box comes last.
std::vector<ChosenGlyph> chooseGlyphs(std::set<char32_t> wanted, std::span<const Face> faces,
                                      const Job& job, Context& context) {
  const std::map<char32_t, ChosenGlyph> offered = glyphsOnOffer(faces);
  const bool hasLatin = std::ranges::any_of(std::u32string_view(U"Aa0"),
                                            [&](char32_t it) { return offered.contains(it); });
  for (const auto& [first, last, written] : rangesOf(job.settings, hasLatin)) {
    bool hasAny = false;
    for (auto it = offered.lower_bound(first); it != offered.end() && it->first <= last; ++it) {
      wanted.insert(it->first);
      hasAny |= !isBlank(it->first) || isBlank(last);
    }
    if (!hasAny)
      fail({}, fmt::format("'{}' has no character of the range '{}'", job.source, written),
           "give it other ranges or fallbacks");
  }
  wanted.insert(' ');
  std::vector<ChosenGlyph> chosen;
  std::set<char32_t> missing;
  for (const char32_t character : wanted) {
    if (const auto found = offered.find(character); found != offered.end()) {
      chosen.push_back(found->second);
    } else if (character == ' ') {
      chosen.push_back({' ', 0, 0});
    } else if (!isBlank(character)) {
      missing.insert(character);
    }
  }
  reportMissing(std::move(missing), job, context);
  chosen.push_back({missingCharacter, 0, 0});
  return chosen;
}

void reportColors(std::span<const ChosenGlyph> glyphs, std::span<const Face> faces,
                  Context& context) {
  for (std::uint32_t number = 0; number < faces.size(); ++number) {
    if (faces[number].hasColors() && std::ranges::count(glyphs, number, &ChosenGlyph::face) > 0)
      context.report(colorGlyphsWarning.at(
          faces[number].file().start(),
          "the font has glyphs in colour, and a page holds only their plain outlines",
          "put coloured pictures in an atlas"));
  }
}

// How the glyphs are drawn.
struct Rendering {
  explicit Rendering(const Settings& settings) : hinting(settings.choice<Hinting>(hintingSetting)) {
    for (const std::string& word : settings.words(sizesSetting))
      sizes.push_back(static_cast<std::uint32_t>(numberIn(word)));
    if (!sizes.empty()) return;
    sizes = {settings.wholeNumber(fieldSizeSetting)};
    spread = static_cast<int>(sizes[0] / 8);
  }

  GlyphImage draw(const ChosenGlyph& chosen, std::uint32_t size, Face& face) const {
    const bool isLackingSpace = chosen.character == ' ' && chosen.glyph == 0;
    GlyphImage image =
        isLackingSpace ? GlyphImage{.advance = static_cast<float>(size) / 4}
        : spread > 0   ? distanceFieldOf(
                             face.draw(chosen.glyph, size * fieldOversampling, Hinting::None), spread)
                     : face.draw(chosen.glyph, size, hinting);
    if (spread == 0) image.advance = std::round(image.advance);
    if (image.bitmap.texels.find_first_not_of('\0') == std::string::npos) image.bitmap = {};
    return image;
  }

  std::vector<std::uint32_t> sizes;
  Hinting hinting;
  int spread = 0;  // It is 0 for bitmaps.
};

void admitGlyphs(std::size_t count, const Rendering& rendering, const Job& job, Context& context) {
  std::uint64_t bytes = 0;
  for (const std::uint64_t size : rendering.sizes)
    bytes += count * (size + 2 * rendering.spread) * (size + 2 * rendering.spread);
  if (bytes > maxAssetSize)
    fail({},
         fmt::format("the {} glyphs of '{}' would take about {}, and the limit is {}", count - 1,
                     job.source, describeBytes(bytes), describeBytes(maxAssetSize)),
         "take fewer characters or smaller sizes");
  context.reserveMemory(3 * bytes);
}

// Returns each glyph at the first size, then each at the second, and so on.
std::vector<GlyphImage> drawGlyphs(std::span<const ChosenGlyph> glyphs, std::span<const Face> faces,
                                   const Rendering& rendering) {
  std::vector<GlyphImage> images(glyphs.size() * rendering.sizes.size());
  inParallel(images.size(), 512, allowedThreads(), [&](std::size_t begin, std::size_t end) {
    std::vector<std::optional<Face>> own(faces.size());
    for (std::size_t at = begin; at < end; ++at) {
      const ChosenGlyph& chosen = glyphs[at % glyphs.size()];
      if (!own[chosen.face]) own[chosen.face] = faces[chosen.face].copy();
      images[at] = rendering.draw(chosen, rendering.sizes[at / glyphs.size()], *own[chosen.face]);
    }
  });
  return images;
}

// A clear texel lies on each side of a glyph. Those of a bitmap are part of its quad, so that a
// filter can fade its edge out. A distance field has faded out by itself.
std::vector<Bitmap> packGlyphs(std::span<const GlyphImage> images, const Rendering& rendering,
                               const Job& job, std::vector<GlyphRecord>& records) {
  const std::uint32_t rim = rendering.spread > 0 ? 0 : 1;
  const std::uint32_t pageSide = job.settings.wholeNumber(pageSizeSetting);
  // Two neighbours share the clear texels between them.
  std::vector<Extent> cells;
  for (const GlyphImage& image : images) {
    const auto [width, height] = image.bitmap.size;
    cells.push_back(width == 0 ? Extent{} : Extent{width + rim + 1, height + rim + 1});
    if (std::max(width, height) + rim + 2 > pageSide)
      fail({},
           fmt::format("a glyph of '{}' is {} x {}, which does not fit a page of {}", job.source,
                       width, height, pageSide),
           "raise page_size");
  }
  const Packing packing = packRectangles(cells, pageSide - 1);

  std::vector<Bitmap> pages;
  for (const auto [width, height] : packing.pages)
    pages.push_back(blankBitmap({width + 1, height + 1}, 1));
  for (std::size_t at = 0; at < images.size(); ++at) {
    const auto& [bitmap, left, top, advance] = images[at];
    GlyphRecord& record = records.emplace_back(GlyphRecord{advance});
    if (bitmap.size.width == 0) continue;
    const auto [page, x, y] = packing.placements[at];
    paste(bitmap, {page, x + 1, y + 1}, pages[page]);
    record.left = static_cast<std::int16_t>(left - rim);
    record.top = static_cast<std::int16_t>(top - rim);
    record.place = pageRectangleOf({page, x + 1 - rim, y + 1 - rim},
                                   {bitmap.size.width + 2 * rim, bitmap.size.height + 2 * rim});
  }
  return pages;
}

}  // namespace

const Warning colorGlyphsWarning{
    "color_glyphs", "A font has glyphs in colour, of which only the outlines are built.", true};

std::pair<BuiltFont, std::vector<Bitmap>> layOutFont(const Job& job, Context& context) {
  std::set<char32_t> ofTexts = charactersOfTexts(job, context);
  const std::vector<Face> faces = openFaces(job, context);
  const std::vector<ChosenGlyph> glyphs = chooseGlyphs(std::move(ofTexts), faces, job, context);
  reportColors(glyphs, faces, context);
  const Rendering rendering(job.settings);
  admitGlyphs(glyphs.size(), rendering, job, context);
  const std::vector<GlyphImage> images = drawGlyphs(glyphs, faces, rendering);
  KerningTable kerning = kerningOf(glyphs, faces);

  const auto [ascent, descent, lineHeight] = faces[0].lineMetrics();
  BuiltFont font{.head = {ascent, descent, lineHeight, static_cast<float>(rendering.spread),
                          kerning.columnCount},
                 .characters = std::move(kerning.characters),
                 .kerning = std::move(kerning.steps)};
  for (const std::uint32_t size : rendering.sizes) font.sizes.push_back(static_cast<float>(size));
  std::vector<Bitmap> pages = packGlyphs(images, rendering, job, font.glyphs);
  return {std::move(font), std::move(pages)};
}

}  // namespace kiln::pipeline
