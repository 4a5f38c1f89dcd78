#include "pipeline/builders/font/scripts.hpp"

#include <hb.h>

#include "pipeline/base/byte_order.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/codec_library.hpp"

namespace kiln::pipeline {
namespace {

struct UnicodeData {
  SharedLibrary library = openCodecLibrary(KILN_HARFBUZZ_FILE, "A font");
  KILN_MEMBER_FUNCTION(hb_script_get_horizontal_direction);
  KILN_MEMBER_FUNCTION(hb_unicode_general_category);
  KILN_MEMBER_FUNCTION(hb_unicode_script);
  hb_unicode_funcs_t* tables = KILN_FUNCTION(library, hb_unicode_funcs_get_default)();
};

const UnicodeData& unicodeData() {
  static const UnicodeData data;
  return data;
}

}  // namespace

std::uint32_t scriptOf(char32_t character) {
  const hb_script_t script = unicodeData().hb_unicode_script(unicodeData().tables, character);
  if (script == HB_SCRIPT_KATAKANA) return HB_SCRIPT_HIRAGANA;  // OpenType has one script for both.
  return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN
             ? 0
             : script;
}

bool needsShaping(char32_t character) {
  constexpr std::string_view shapedFromLeft =
      "Bali Beng Cakm Cham Deva Gujr Guru Java Khmr Knda Lana Laoo Lepc Limb Mlym Mong Mtei Mymr "
      "Newa Orya Sinh Sund Sylo Taml Tavt Telu Thai Tibt";
  const auto script = static_cast<hb_script_t>(scriptOf(character));
  const std::string tag = bigEndianBytesOf(script, 4);
  const bool isJamo =
      character >= 0x1100 && character <= 0x11FF;  // Korean, taken apart into its letters.
  return isJamo || isOneOf(tag, shapedFromLeft) ||
         unicodeData().hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
}

bool isCombiningMark(char32_t character) {
  const auto category = unicodeData().hb_unicode_general_category(unicodeData().tables, character);
  return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

}  // namespace kiln::pipeline
