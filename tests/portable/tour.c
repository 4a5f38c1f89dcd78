#include "tour.h"

static kiln_mounts* mounts;
static const char* current_path = "";

void require(int holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "%s: %s: %s\n", current_path, what, kiln_last_error());
  exit(1);
}

void require_status(kiln_status status, kiln_status expected, const char* call) {
  require(status == expected, call);
}

void say(const char* word) { printf("\n%s\t%s", current_path, word); }
void say_text(const char* text) { printf("\t%s", text); }
void say_number(double number) { printf("\t%.10g", number); }

void say_floats(const float* floats, size_t count) {
  for (size_t at = 0; at < count; ++at) say_number(floats[at]);
}

void say_bytes(const void* bytes, size_t size) {
  uint32_t hash = 0;
  for (size_t at = 0; at < size; ++at) hash = hash * 31 + ((const unsigned char*)bytes)[at];
  say_number(hash);
}

void* array_of(size_t count, size_t size) { return count == 0 ? NULL : calloc(count, size); }

kiln_file read_packed(const char* path) {
  kiln_file file;
  OK(kiln_read_mounted(mounts, path, &file));
  return file;
}

// Returns how many of the view functions take the bytes.
static int taker_count(const void* bytes, size_t size) {
  union {
    kiln_mesh mesh;
    kiln_effect effect;
    kiln_shader shader;
    kiln_texture texture;
    kiln_material material;
    kiln_model model;
    kiln_clip clip;
    kiln_font font;
    kiln_atlas atlas;
    kiln_sound sound;
  } it;
  size_t memory, scratch;
  int count = !kiln_measure_mesh(bytes, size, TARGET, &memory, &scratch) &&
              (memory > 0 || !kiln_view_mesh(bytes, size, TARGET, &it.mesh));
  count += !kiln_view_effect(bytes, size, TARGET, &it.effect);
  count += !kiln_view_shader(bytes, size, TARGET, &it.shader);
  count += !kiln_view_texture(bytes, size, &it.texture);
  count += !kiln_view_material(bytes, size, TARGET, &it.material);
  count += !kiln_view_model(bytes, size, TARGET, &it.model);
  count += !kiln_view_clip(bytes, size, TARGET, &it.clip);
  count += !kiln_view_font(bytes, size, TARGET, &it.font);
  count += !kiln_view_atlas(bytes, size, TARGET, &it.atlas);
  return count + !kiln_view_sound(bytes, size, &it.sound);
}

static void require_damage_is_refused(const kiln_file* file) {
  unsigned char* block = malloc(file->size + 1);
  unsigned char* odd = memcpy(block + 1, file->bytes, file->size);
  require(taker_count(odd, file->size) == 1, "one function takes the file at an odd address");
  for (size_t at = 0; at < file->size; at += 1 + file->size / 16) {
    require(taker_count(odd, at) == 0, "a file that is cut short is refused");
    odd[at] ^= 0x10;
    require(taker_count(odd, file->size) == 0, "a changed byte is refused");
    odd[at] ^= 0x10;
  }
  free(block);
}

static void require_unpacks_as(const kiln_pack* pack, const kiln_pack_entry* entry,
                               const kiln_file* file) {
  kiln_pack_entry found;
  OK(kiln_find_pack_entry(pack, entry->path, &found));
  void* memory = array_of(found.is_compressed ? found.size : 0, 1);
  const void* contents = NULL;
  if (memory != NULL)
    GIVES(KILN_SHORT_BUFFER, kiln_unpack(pack, entry->path, memory, found.size - 1, &contents));
  OK(kiln_unpack(pack, entry->path, memory, memory != NULL ? found.size : 0, &contents));
  require(found.size == file->size && memcmp(contents, file->bytes, file->size) == 0,
          "the pack and the mounts agree");
  free(memory);
}

static const struct {
  const char* extension;
  void (*tour)(kiln_file* file);
} kinds[] = {{".kmesh", tour_mesh},   {".keffect", tour_effect}, {".kshader", tour_shader},
             {".dds", tour_texture},  {".ktx2", tour_texture},   {".kmat", tour_material},
             {".kmodel", tour_model}, {".kclip", NULL},          {".kfont", tour_font},
             {".katlas", tour_atlas}, {".wav", tour_sound},      {".ogg", tour_sound}};

int main(int count, char** words) {
  if (count != 2) return 2;
  kiln_file whole, file;
  kiln_pack pack;
  kiln_pack_entry entry;
  OK(kiln_map_file(words[1], &whole));
  GIVES(KILN_WRONG_TARGET, kiln_view_pack(whole.bytes, whole.size, KILN_TARGET_D3D11, &pack));
  require(strcmp(kiln_last_error(), "the file is for the target opengl, not d3d11") == 0,
          "the error has its words");
  REFUSED(kiln_get_pack_entry(&pack, 0, &entry));
  REFUSED(kiln_view_pack(whole.bytes, whole.size, 257, &pack));
  OK(kiln_view_pack(whole.bytes, whole.size, TARGET, &pack));
  OK(kiln_create_mounts(&mounts));
  OK(kiln_mount_pack(mounts, words[1], TARGET));
  GIVES(KILN_NOT_FOUND, kiln_read_mounted(mounts, "data/none", &file));
  GIVES(KILN_NOT_FOUND, kiln_read_file("none", &file));
  REFUSED(kiln_get_pack_entry(&pack, pack.entry_count, &entry));

  for (uint32_t number = 0; number < pack.entry_count; ++number) {
    OK(kiln_get_pack_entry(&pack, number, &entry));
    file = read_packed(current_path = entry.path);
    require_unpacks_as(&pack, &entry, &file);
    for (size_t at = 0; at < sizeof(kinds) / sizeof(kinds[0]); ++at) {
      if (strcmp(strrchr(entry.path, '.'), kinds[at].extension) != 0) continue;
      require_damage_is_refused(&file);
      if (kinds[at].tour != NULL) kinds[at].tour(&file);
    }
    kiln_free_file(&file);
    kiln_free_file(&file);
  }
  puts("");
  kiln_destroy_mounts(mounts);
  kiln_free_file(&whole);
  return 0;
}
