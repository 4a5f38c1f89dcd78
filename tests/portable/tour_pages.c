// Fonts, atlases and sounds.

#include "tour.h"

static void say_quad(const kiln_quad* it) {
  const float floats[] = {it->left, it->top, it->right, it->bottom, it->u0, it->v0, it->u1, it->v1};
  say_floats(floats, 8);
}

void tour_font(kiln_file* file) {
  kiln_font font;
  kiln_page page;
  OK(kiln_view_font(file->bytes, file->size, TARGET, &font));
  say("font"), say_number(font.glyph_count), say_number(font.ascent), say_number(font.spread);
  for (uint32_t number = 0; !kiln_get_font_page(&font, number, &page); ++number)
    say("page"), say_text(page.path), say_number(page.width);

  uint32_t first, second;
  kiln_glyph glyph;
  float kerning;
  GIVES(KILN_NOT_FOUND, kiln_find_glyph(&font, 0x65E5, &first));
  OK(kiln_find_glyph(&font, 'A', &first));
  OK(kiln_find_glyph(&font, 'V', &second));
  OK(kiln_get_kerning(&font, first, second, &kerning));
  OK(kiln_get_glyph(&font, first, 0, &glyph));
  say("glyph"), say_number(glyph.character), say_number(glyph.advance / glyph.size),
      say_number(kerning);
  REFUSED(kiln_get_glyph(&font, font.glyph_count + 1, 0, &glyph));
  REFUSED(kiln_get_glyph(&font, 0, font.size_count, &glyph));

  const char text[] = "AV caf\xC3\xA9 \xE6\x97\xA5";
  const kiln_text_style style = {20, 50, KILN_ALIGN_CENTER, 0};
  kiln_text_layout layout;
  OK(kiln_lay_out_text(&font, text, strlen(text), &style, NULL, 0, &layout));
  kiln_glyph_quad* quads = array_of(layout.quad_count, sizeof(kiln_glyph_quad));
  GIVES(KILN_SHORT_BUFFER, kiln_lay_out_text(&font, text, strlen(text), &style, quads,
                                             layout.quad_count - 1, &layout));
  OK(kiln_lay_out_text(&font, text, strlen(text), &style, quads, layout.quad_count, &layout));
  say("text"), say_number((double)layout.quad_count), say_number(layout.line_count),
      say_number(layout.missing_count);
  for (size_t at = 0; at < layout.quad_count; ++at)
    say("quad"), say_number(quads[at].offset), say_quad(&quads[at].quad);
  free(quads);
}

void tour_atlas(kiln_file* file) {
  kiln_atlas atlas;
  kiln_page page;
  kiln_sprite sprite;
  kiln_sequence sequence;
  kiln_quad pieces[9];
  OK(kiln_view_atlas(file->bytes, file->size, TARGET, &atlas));
  for (uint32_t number = 0; !kiln_get_atlas_page(&atlas, number, &page); ++number)
    say("page"), say_text(page.path), say_number(page.width);
  for (uint32_t number = 0, found; !kiln_get_sprite(&atlas, number, &sprite); ++number) {
    OK(kiln_find_sprite(&atlas, sprite.name, &found));
    OK(kiln_nine_slice(&atlas, found, 100, 60, pieces));
    say("sprite"), say_text(sprite.name), say_number(sprite.width), say_number(sprite.border[3]),
        say_quad(&pieces[4]);
  }
  for (uint32_t number = 0, frame; !kiln_get_sequence(&atlas, number, &sequence); ++number) {
    OK(kiln_find_sequence(&atlas, sequence.name, &frame));
    OK(kiln_get_frame(&atlas, frame, sequence.frame_count + 1, &frame));
    say("sequence"), say_text(sequence.name), say_number(sequence.frame_count), say_number(frame);
  }
}

void tour_sound(kiln_file* file) {
  kiln_sound it;
  OK(kiln_view_sound(file->bytes, file->size, &it));
  say("sound"), say_number(it.is_vorbis), say_number(it.rate), say_number(it.channel_count),
      say_number(it.frame_count), say_number(it.loop_end);
  say("data"), say_number((double)it.size), say_bytes(it.data, it.size);
}
