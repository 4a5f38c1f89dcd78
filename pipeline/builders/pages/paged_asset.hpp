// A font or an atlas is one small file and some pages, which are textures. Three kinds of job make
// them:
//
//   the layout   has no target. It reads the sources, packs them with packer.hpp, and keeps its
//                description and the texels of each page as parts
//   the main job turns the description into a target's file, and registers the pages
//   a page       encodes one part, so it runs again only if its own texels change
#pragma once

#include "kiln/page.hpp"
#include "pipeline/builders/inspection.hpp"
#include "pipeline/builders/native_writer.hpp"
#include "pipeline/builders/pages/packer.hpp"
#include "pipeline/builders/texture/texture_builder.hpp"

namespace kiln::pipeline {

extern const Setting pageSizeSetting;

// Texels of one byte, which is a number, or of four, which are sRGB and straight alpha.
struct Bitmap {
  Extent size{};
  std::uint32_t channelCount = 1;
  std::string texels;  // The rows run from the top down.
};

Bitmap blankBitmap(Extent size, std::uint32_t channelCount);
// The piece must fit on the page, and have as many channels.
void paste(const Bitmap& piece, Placement place, Bitmap& page);

PageRectangle pageRectangleOf(Placement place, Extent size);

// The payload of a layout's job.
struct PageLayout {
  static constexpr std::string_view kind = "layout";

  std::uint32_t blockSide = 1;  // That of the pages' encoding.
  std::uint32_t levelCount = 1;
};

// Returns what the builder of a layout returns.
std::string partsOfLayout(std::string description, std::vector<Bitmap> pages);

// The payload of a page's job.
struct PageOfLayout {
  static constexpr std::string_view kind = "page";

  Job layout;
  Settings ofTexture;  // These are settings of the list `textures`.
  std::uint32_t number = 0;
};

template <typename Wire>
void fields(Wire& wire, PageOfLayout& it) {
  wire(it.layout, it.ofTexture, it.number);
}

// Returns the job of a layout, which takes just these settings of the main job.
Job layoutJobOf(const Job& main, std::span<const Setting* const> settings, PageLayout layout);

// This is the main job's work. It waits for the layout, registers a page like `pattern` for each of
// the layout's, lists those in the file, and returns the layout's description. The pages' files are
// named after the main one, as in "hud@STEM-0.dds".
Contents addPages(const AssetType& type, const Job& main, PageOfLayout pattern,
                  std::string_view stem, NativeWriter& file, Context& context);

std::string buildPage(const AssetType& type, const Job& job, const PageOfLayout& page,
                      Context& context);

template <const AssetType& Type>
std::string buildPageOf(const Job& job, const PageOfLayout& page, Context& context) {
  return buildPage(Type, job, page, context);
}

// Returns the two kinds of job that a type has beside its main one.
template <const AssetType& Type, auto BuildLayout>
std::vector<JobKind> pagedKinds() {
  JobKind page = cookingKind(Sharing::AcrossTargets);
  page.isCompanion = true;
  return {kindFor<PageLayout, BuildLayout>({.usesThreads = true, .makesParts = true}),
          kindFor<PageOfLayout, buildPageOf<Type>>(page)};
}

// Returns the pages of a built font or atlas as `kiln inspect` shows them.
Json factsOfPages(const Container& file);

}  // namespace kiln::pipeline
