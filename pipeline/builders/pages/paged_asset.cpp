#include "pipeline/builders/pages/paged_asset.hpp"

#include <fmt/format.h>

#include "kiln/internal/page_format.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/builders/texture/read/raster.hpp"
#include "pipeline/builders/texture/texture_plan.hpp"

namespace kiln::pipeline {

template <typename Wire>
void fields(Wire& wire, Bitmap& it) {
  wire(it.size, it.channelCount, it.texels);
}

namespace {

std::string pagePart(std::size_t number) { return fmt::format("page {}", number); }

Job textureJobOf(const Job& job, const PageOfLayout& page) {
  return {std::string(textureType.name), job.source, page.ofTexture, job.target};
}

}  // namespace

const Setting pageSizeSetting{
    .name = "page_size",
    .fallback = "2048",
    .help = "The longest side that a page may have, in texels. Every device takes the default.",
    .refine = [](Words& words, const Location& where) {
      checkWholeNumber(words[0], "page_size", 16, maxTextureSide, where);
    }};

Bitmap blankBitmap(Extent size, std::uint32_t channelCount) {
  return {size, channelCount, std::string(size.area() * channelCount, '\0')};
}

void paste(const Bitmap& piece, Placement place, Bitmap& page) {
  const std::size_t rowSize = std::size_t{piece.size.width} * piece.channelCount;
  for (std::size_t y = 0; y < piece.size.height; ++y)
    piece.texels.copy(&page.texels[((place.y + y) * page.size.width + place.x) * page.channelCount],
                      rowSize, y * rowSize);
}

PageRectangle pageRectangleOf(Placement place, Extent size) {
  const auto narrow = [](std::uint32_t number) { return static_cast<std::uint16_t>(number); };
  return {narrow(place.page), narrow(place.x), narrow(place.y), narrow(size.width),
          narrow(size.height)};
}

std::string partsOfLayout(std::string description, std::vector<Bitmap> pages) {
  if (pages.size() > UINT16_MAX)
    fail({}, "the asset needs more than the limit of 65535 pages", "raise page_size");
  PartsWriter parts;
  parts.add("description", std::move(description));
  std::vector<Extent> sizes;
  for (Bitmap& page : pages) {
    sizes.push_back(page.size);
    parts.add(pagePart(sizes.size() - 1), toWire(std::exchange(page, {})));
  }
  parts.add("sizes", toWire(sizes));
  return std::move(parts).finish();
}

Job layoutJobOf(const Job& main, std::span<const Setting* const> settings, PageLayout layout) {
  return withPayload({main.type, main.source, main.settings.only(settings), noTarget}, layout);
}

Contents addPages(const AssetType& type, const Job& main, PageOfLayout pattern,
                  std::string_view stem, NativeWriter& file, Context& context) {
  const auto part = context.requiredPartsOf(type, pattern.layout);
  const std::string path = replaceExtension(
      outputPathOf(type, main), makesKtx2(textureJobOf(main, pattern)) ? ".ktx2" : ".dds");
  std::vector<PageRecord> records;
  std::vector<Job> pages;
  for (const auto [width, height] : fromWire<std::vector<Extent>>(part("sizes"))) {
    Job& page = pages.emplace_back(withPayload({main.type, main.source, {}, main.target}, pattern));
    page.settings.set(outputSetting.name,
                      {withTag(path, fmt::format("{}-{}", stem, pattern.number++))});
    records.push_back({file.addName(runTimePath(outputPathOf(type, page))), width, height});
    context.registerJob(page, {});
  }
  // Hot reload gives a game a file together with those whose results it has asked for.
  context.summariesOf(std::move(pages), {});
  file.addRecords<PageRecord>(pagesTag, records);
  return part("description");
}

std::string buildPage(const AssetType& type, const Job& job, const PageOfLayout& page,
                      Context& context) {
  const auto bitmap = std::make_shared<Bitmap>(
      fromWire<Bitmap>(context.requiredPartsOf(type, page.layout)(pagePart(page.number))));
  context.reserveMemory(bitmap->size.area() * sizeof(Texel));
  TextureOptions options = textureOptionsOf(page.ofTexture);
  options.mostLevels = payloadOf<PageLayout>(page.layout).levelCount;
  options.fillsClear = options.isFilledAlready = true;
  const Raster raster({bitmap->size, bitmap->channelCount}, {bitmap, bitmap->texels.data()});
  return cookImages({{imageOf(raster, options.usage == Usage::Color)}}, options,
                    textureJobOf(job, page), context);
}

Json factsOfPages(const Container& file) {
  const Section pages = file.find(pagesTag);
  Json list = Json::array();
  for (std::size_t number = 0; number < pages.count; ++number) {
    const auto [path, width, height] = pageAt(number, pages, file.find(namesTag));
    list.push_back(Json{{"path", path}, {"width", width}, {"height", height}});
  }
  return list;
}

}  // namespace kiln::pipeline
