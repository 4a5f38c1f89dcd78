// A font can state its kerning in half a dozen ways, for each script and each weight. So this reads
// none of them: it has HarfBuzz set each pair, and measures the result.

#include "pipeline/builders/font/kerning.hpp"

#include <unordered_map>

#include <hb-ot.h>

#include "pipeline/base/byte_order.hpp"
#include "pipeline/builders/codec_library.hpp"
#include "pipeline/builders/font/scripts.hpp"

namespace kiln::pipeline {
namespace {

struct HarfBuzz {
  SharedLibrary library = openCodecLibrary(KILN_HARFBUZZ_FILE, "A font");
  KILN_MEMBER_FUNCTION(hb_blob_create);
  KILN_MEMBER_FUNCTION(hb_buffer_add_codepoints);
  KILN_MEMBER_FUNCTION(hb_buffer_clear_contents);
  KILN_MEMBER_FUNCTION(hb_buffer_create);
  KILN_MEMBER_FUNCTION(hb_buffer_destroy);
  KILN_MEMBER_FUNCTION(hb_buffer_get_glyph_infos);
  KILN_MEMBER_FUNCTION(hb_buffer_get_glyph_positions);
  KILN_MEMBER_FUNCTION(hb_buffer_set_segment_properties);
  KILN_MEMBER_FUNCTION(hb_face_create_for_tables);
  KILN_MEMBER_FUNCTION(hb_face_destroy);
  KILN_MEMBER_FUNCTION(hb_font_create);
  KILN_MEMBER_FUNCTION(hb_font_create_sub_font);
  KILN_MEMBER_FUNCTION(hb_font_destroy);
  KILN_MEMBER_FUNCTION(hb_font_funcs_create);
  KILN_MEMBER_FUNCTION(hb_font_funcs_destroy);
  KILN_MEMBER_FUNCTION(hb_font_funcs_set_nominal_glyph_func);
  KILN_MEMBER_FUNCTION(hb_font_get_glyph_h_advance);
  KILN_MEMBER_FUNCTION(hb_font_set_funcs);
  KILN_MEMBER_FUNCTION(hb_font_set_scale);
  KILN_MEMBER_FUNCTION(hb_font_set_variations);
  KILN_MEMBER_FUNCTION(hb_ot_layout_collect_lookups);
  KILN_MEMBER_FUNCTION(hb_ot_layout_language_find_feature);
  KILN_MEMBER_FUNCTION(hb_ot_layout_lookup_collect_glyphs);
  KILN_MEMBER_FUNCTION(hb_ot_layout_table_select_script);
  KILN_MEMBER_FUNCTION(hb_ot_tags_from_script_and_language);
  KILN_MEMBER_FUNCTION(hb_set_create);
  KILN_MEMBER_FUNCTION(hb_set_destroy);
  KILN_MEMBER_FUNCTION(hb_set_has);
  KILN_MEMBER_FUNCTION(hb_set_next);
  KILN_MEMBER_FUNCTION(hb_shape);
};

const HarfBuzz& harfBuzz() {
  static const HarfBuzz functions;
  return functions;
}

template <typename Object>
using HarfBuzzOwned = std::unique_ptr<Object, void (*)(Object*)>;

constexpr hb_tag_t openTypeTag(std::string_view letters) {
  return static_cast<hb_tag_t>(bigEndianOf(letters));
}

// HarfBuzz gets the tables from FreeType, which has unpacked a WOFF. It gets none that substitute
// glyphs, since the runtime draws each character's own.
hb_blob_t* tableForShaping(hb_face_t* /*face*/, hb_tag_t tag, void* face) {
  if (tag == openTypeTag("GSUB") || tag == openTypeTag("morx") || tag == openTypeTag("mort"))
    return nullptr;
  const std::string bytes = static_cast<const Face*>(face)->table(tag);
  return harfBuzz().hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()),
                                   HB_MEMORY_MODE_DUPLICATE, nullptr, nullptr);
}

using GlyphsByCharacter = std::unordered_map<char32_t, std::uint32_t>;

hb_bool_t findChosenGlyph(hb_font_t* /*font*/, void* glyphs, hb_codepoint_t character,
                          hb_codepoint_t* glyph, void* /*more*/) {
  const auto& chosen = *static_cast<const GlyphsByCharacter*>(glyphs);
  const auto found = chosen.find(character);
  *glyph = found != chosen.end() ? found->second : 0;
  return static_cast<hb_bool_t>(*glyph != 0);
}

// The script in which a pair is set, where 0 stands for a character that any script may use.
std::uint32_t scriptOfPair(std::uint32_t first, std::uint32_t second) {
  return first + second == 0 ? std::uint32_t{HB_SCRIPT_LATIN} : std::max(first, second);
}

class PairSetter {
 public:
  // HarfBuzz is told which glyphs were chosen, since it reads fewer kinds of character map than
  // FreeType does.
  PairSetter(const Face& face, GlyphsByCharacter glyphs)
      : glyphs_(std::move(glyphs)),
        face_(hb_.hb_face_create_for_tables(tableForShaping, const_cast<Face*>(&face), nullptr),
              hb_.hb_face_destroy),
        hasOldTable_(!face.table(openTypeTag("kern")).empty() ||
                     !face.table(openTypeTag("kerx")).empty()) {
    constexpr auto scale = static_cast<int>(kerningStepsInEm);
    const HarfBuzzOwned<hb_font_t> parent(hb_.hb_font_create(face_.get()), hb_.hb_font_destroy);
    hb_.hb_font_set_scale(parent.get(), scale, scale);
    std::vector<hb_variation_t> variations;
    for (const VariationAxis& axis : face.axes())
      variations.push_back({openTypeTag(axis.tag), static_cast<float>(axis.value)});
    hb_.hb_font_set_variations(parent.get(), variations.data(),
                               static_cast<unsigned>(variations.size()));
    const HarfBuzzOwned<hb_font_funcs_t> functions(hb_.hb_font_funcs_create(),
                                                   hb_.hb_font_funcs_destroy);
    hb_.hb_font_funcs_set_nominal_glyph_func(functions.get(), findChosenGlyph, nullptr, nullptr);
    font_.reset(hb_.hb_font_create_sub_font(parent.get()));
    hb_.hb_font_set_funcs(font_.get(), functions.get(), &glyphs_, nullptr);
    findKernedGlyphs();
  }

  // Returns the places of those glyphs that may kern when they are set in this script. GPOS says
  // which those are. An older table does not, and there are too many ideographs to try in pairs.
  std::vector<std::uint32_t> candidatesAmong(std::span<const std::uint32_t> places,
                                             std::span<const ChosenGlyph> glyphs,
                                             std::uint32_t script) const {
    const bool triesAll = hasOldTable_ && !hasKernFeature(script) && script != HB_SCRIPT_HAN &&
                          script != HB_SCRIPT_HANGUL;
    std::vector<std::uint32_t> candidates;
    std::ranges::copy_if(places, std::back_inserter(candidates), [&](std::uint32_t place) {
      return triesAll || hb_.hb_set_has(kerned_.get(), glyphs[place].glyph) != 0;
    });
    return candidates;
  }

  // Returns the kerning of `first` with each of `seconds`.
  std::vector<int> kern(char32_t first, std::span<const char32_t> seconds, std::uint32_t script) {
    std::vector<hb_codepoint_t> text;
    for (const char32_t second : seconds)
      text.insert(text.end(), {first, second, missingCharacter - 1});
    const hb_segment_properties_t properties{HB_DIRECTION_LTR, static_cast<hb_script_t>(script)};
    hb_.hb_buffer_clear_contents(buffer_.get());
    hb_.hb_buffer_add_codepoints(buffer_.get(), text.data(), static_cast<int>(text.size()), 0, -1);
    hb_.hb_buffer_set_segment_properties(buffer_.get(), &properties);
    hb_.hb_shape(font_.get(), buffer_.get(), nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_.hb_buffer_get_glyph_infos(buffer_.get(), &count);
    const hb_glyph_position_t* places = hb_.hb_buffer_get_glyph_positions(buffer_.get(), &count);
    const int plainAdvance =
        count > 0 ? hb_.hb_font_get_glyph_h_advance(font_.get(), glyphs[0].codepoint) : 0;
    std::vector<int> steps(seconds.size());
    for (unsigned at = 0; at + 1 < count; ++at) {
      if (glyphs[at].cluster % 3 == 0 && glyphs[at + 1].cluster == glyphs[at].cluster + 1 &&
          glyphs[at].codepoint == glyphs[0].codepoint)
        steps[glyphs[at].cluster / 3] =
            places[at].x_advance - plainAdvance + places[at + 1].x_offset - places[at].x_offset;
    }
    return steps;
  }

 private:
  // Where GPOS does not kern a script, HarfBuzz follows the older table.
  bool hasKernFeature(std::uint32_t script) const {
    std::array<hb_tag_t, HB_OT_MAX_TAGS_PER_SCRIPT> tags{};
    unsigned tagCount = tags.size();
    hb_.hb_ot_tags_from_script_and_language(static_cast<hb_script_t>(script), nullptr, &tagCount,
                                            tags.data(), nullptr, nullptr);
    unsigned place = 0;
    hb_.hb_ot_layout_table_select_script(face_.get(), HB_OT_TAG_GPOS, tagCount, tags.data(), &place,
                                         nullptr);
    return hb_.hb_ot_layout_language_find_feature(face_.get(), HB_OT_TAG_GPOS, place,
                                                  HB_OT_LAYOUT_DEFAULT_LANGUAGE_INDEX,
                                                  openTypeTag("kern"), nullptr) != 0;
  }

  void findKernedGlyphs() {
    const HarfBuzzOwned<hb_set_t> lookups(hb_.hb_set_create(), hb_.hb_set_destroy);
    constexpr hb_tag_t features[] = {openTypeTag("kern"), openTypeTag("dist"), HB_TAG_NONE};
    hb_.hb_ot_layout_collect_lookups(face_.get(), HB_OT_TAG_GPOS, nullptr, nullptr, features,
                                     lookups.get());
    for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID;
         hb_.hb_set_next(lookups.get(), &lookup) != 0;)
      hb_.hb_ot_layout_lookup_collect_glyphs(face_.get(), HB_OT_TAG_GPOS, lookup, kerned_.get(),
                                             kerned_.get(), kerned_.get(), nullptr);
  }

  const HarfBuzz& hb_ = harfBuzz();
  GlyphsByCharacter glyphs_;
  HarfBuzzOwned<hb_face_t> face_;
  HarfBuzzOwned<hb_font_t> font_{nullptr, hb_.hb_font_destroy};
  HarfBuzzOwned<hb_buffer_t> buffer_{hb_.hb_buffer_create(), hb_.hb_buffer_destroy};
  HarfBuzzOwned<hb_set_t> kerned_{hb_.hb_set_create(), hb_.hb_set_destroy};
  bool hasOldTable_;
};

// The kerning of one glyph with others, by their places among the chosen ones. It has no zeros.
using KerningLine = std::vector<std::pair<std::uint32_t, std::int16_t>>;

// Text is set in runs of one script, so two letters of different scripts are never kerned.
void addRowsOfFace(std::span<const ChosenGlyph> glyphs, std::uint32_t faceNumber, const Face& face,
                   std::span<KerningLine> rows) {
  GlyphsByCharacter own;
  std::map<std::uint32_t, std::vector<std::uint32_t>> placesByScript;
  for (std::uint32_t place = 0; place < glyphs.size(); ++place) {
    const ChosenGlyph& it = glyphs[place];
    if (it.face != faceNumber || it.glyph == 0) continue;
    own.emplace(it.character, it.glyph);
    if (!isCombiningMark(it.character) && !needsShaping(it.character))
      placesByScript[scriptOf(it.character)].push_back(place);
  }
  PairSetter setter(face, std::move(own));
  for (const auto& [firstScript, firsts] : placesByScript) {
    for (const auto& [secondScript, seconds] : placesByScript) {
      if (firstScript != secondScript && firstScript != 0 && secondScript != 0) continue;
      const std::uint32_t script = scriptOfPair(firstScript, secondScript);
      const std::vector<std::uint32_t> partners = setter.candidatesAmong(seconds, glyphs, script);
      std::vector<char32_t> characters;
      characters.reserve(partners.size());
      for (const std::uint32_t place : partners) characters.push_back(glyphs[place].character);
      for (const std::uint32_t first : setter.candidatesAmong(firsts, glyphs, script)) {
        const std::vector<int> steps = setter.kern(glyphs[first].character, characters, script);
        for (std::size_t at = 0; at < steps.size(); ++at) {
          if (steps[at] != 0)
            rows[first].emplace_back(partners[at],
                                     std::clamp<int>(steps[at], INT16_MIN, INT16_MAX));
        }
      }
    }
  }
}

// Gives equal lines one number. The empty line has the number 0.
std::vector<std::uint16_t> classesOf(std::vector<KerningLine>& lines, std::uint32_t& classCount) {
  std::map<KerningLine, std::uint16_t> numbers{{{}, 0}};
  std::vector<std::uint16_t> classes;
  for (KerningLine& line : lines) {
    std::ranges::sort(line);
    classes.push_back(numbers.try_emplace(line, numbers.size()).first->second);
  }
  classCount = static_cast<std::uint32_t>(numbers.size());
  if (classCount > UINT16_MAX)
    fail({}, "the fonts kern in too many different ways", "take fewer characters");
  return classes;
}

}  // namespace

KerningTable kerningOf(std::span<const ChosenGlyph> glyphs, std::span<const Face> faces) {
  std::vector<KerningLine> rows(glyphs.size());
  for (std::uint32_t number = 0; number < faces.size(); ++number)
    addRowsOfFace(glyphs, number, faces[number], rows);
  std::vector<KerningLine> columns(glyphs.size());
  for (std::uint32_t first = 0; first < rows.size(); ++first) {
    for (const auto& [second, steps] : rows[first]) columns[second].emplace_back(first, steps);
  }
  KerningTable table{};
  std::uint32_t rowCount = 0;
  const std::vector<std::uint16_t> rowOf = classesOf(rows, rowCount);
  const std::vector<std::uint16_t> columnOf = classesOf(columns, table.columnCount);
  table.steps.resize(std::size_t{rowCount} * table.columnCount);
  for (std::size_t first = 0; first < rows.size(); ++first) {
    table.characters.push_back({glyphs[first].character, rowOf[first], columnOf[first]});
    for (const auto& [second, steps] : rows[first])
      table.steps[std::size_t{rowOf[first]} * table.columnCount + columnOf[second]] = steps;
  }
  return table;
}

}  // namespace kiln::pipeline
