#include "pipeline/builders/font/font_settings.hpp"

#include <fmt/format.h>

namespace kiln::pipeline {

const Setting axesSetting{
    .name = "axes",
    .shape = Setting::Shape::Table,
    .help = "Sets the other axes of a variable font, by their tags: { wdth = 75, slnt = -10 }.",
    .refine = [](Words& words, const Location& where) {
      for (std::string& word : words) {
        std::string value(splitPair(word).second);
        checkNumber(value, splitPair(word).first, -32767, 32767, where);
        word = fmt::format("{}={}", splitPair(word).first, value);
      }
    }};
const Setting faceSetting{
    .name = "face",
    .help =
        R"(One face of a collection or one named style of a variable font, such as "Noto Sans CJK SC" or "Bold". By default it is the first face.)",
    .isName = true};
const Setting fallbacksSetting{
    .name = "fallbacks",
    .shape = Setting::Shape::List,
    .help =
        R"(Other fonts, which are asked in turn for a character that this one lacks. "PATH#FACE" picks a face.)"};
const Setting fieldSizeSetting{
    .name = "field_size",
    .fallback = "48",
    .help = "The texels in an em of a distance field. More give sharper corners, and larger pages.",
    .refine = [](Words& words, const Location& where) {
      checkWholeNumber(words[0], "field_size", 16, 256, where);
    }};
const Setting hintingSetting{.name = "hinting",
                             .choices = {"light", "none", "mono"},
                             .fallback = "light",
                             .help =
                                 "How bitmaps are fitted to pixels. light fits only heights. mono "
                                 "uses the font's own hints, and no greys."};
const Setting sizesSetting{.name = "sizes",
                           .shape = Setting::Shape::List,
                           .help =
                               "Makes bitmaps with so many pixels in an em. Without it, one "
                               "distance field serves all sizes.",
                           .refine = [](Words& words, const Location& where) {
                             for (std::string& word : words)
                               checkWholeNumber(word, "a size", 4, 1024, where);
                             std::ranges::sort(words, std::less(), numberIn);
                             words.erase(std::unique(words.begin(), words.end()), words.end());
                           }};
const Setting weightSetting{.name = "weight",
                            .fallback = "0",
                            .help =
                                "The weight of a variable font, such as 700 for bold. With 0 it is "
                                "that of the face, or else 400.",
                            .refine = [](Words& words, const Location& where) {
                              checkNumber(words[0], "weight", 0, 1000, where);
                            }};

}  // namespace kiln::pipeline
