// A game's use of kiln.h in release 2. Its argument is a folder that commands.sh has filled, and it
// expects the values that are written in sources/. It reads every asset from the pack.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kiln/kiln.h"

static const kiln_target target = KILN_TARGET_OPENGL;
static kiln_mounts* mounts;

static void require(int holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "wrong: %s (the last error: %s)\n", what, kiln_last_error());
  exit(1);
}
#define REQUIRE(condition) require(condition, #condition)
#define MUST(call) require((call) == KILN_OK, #call)

static int is_near(float number, float expected) {
  return number > expected - 0.02F && number < expected + 0.02F;
}

static kiln_file read_asset(const char* path) {
  kiln_file file;
  MUST(kiln_read_mounted_native(mounts, path, &file));
  return file;
}

static void check_mesh(const char* path) {
  kiln_file file = read_asset(path);
  kiln_mesh mesh;
  kiln_morph_delta delta;
  MUST(kiln_view_mesh(file.bytes, file.size, target, &mesh));
  REQUIRE(mesh.index_count == 3 && mesh.attributes[KILN_JOINTS].count == 4);
  REQUIRE(mesh.bounds.max[1] == 2);
  MUST(kiln_get_morph_delta(&mesh, 0, &delta));
  REQUIRE(delta.position[2] == 4);
  kiln_free_file(&file);
}

// Halfway through, the arm has turned by 45 degrees and the morph weight is a half.
static void check_wave(const kiln_model* model) {
  kiln_transform transforms[5];
  kiln_matrix matrices[5];
  float weight = 0;
  const kiln_pose pose = {transforms, 5, &weight, 1};
  kiln_model_clip named;
  kiln_clip clip;
  uint32_t arm = 0;
  MUST(kiln_find_model_clip(model, "Wave", &named));
  kiln_file file = read_asset(named.path);
  MUST(kiln_view_clip(file.bytes, file.size, target, &clip));
  MUST(kiln_sample_clip(model, &clip, 1, &pose));
  MUST(kiln_make_node_matrices(model, &pose, matrices, 5));
  MUST(kiln_find_node(model, "arm", &arm));
  REQUIRE(is_near(weight, 0.5F) && is_near(matrices[arm].m[4], -0.707F));
  REQUIRE(kiln_make_node_matrices(model, &pose, matrices, 4) == KILN_SHORT_BUFFER);
  kiln_free_file(&file);
}

static void check_walk(void) {
  kiln_file file = read_asset("data/puppet@walk.kclip");
  kiln_clip clip;
  kiln_clip_event event;
  kiln_root_motion motion;
  MUST(kiln_view_clip(file.bytes, file.size, target, &clip));
  MUST(kiln_get_clip_event(&clip, 0, 1.2F, 1.3F, &event));
  MUST(kiln_get_root_motion(&clip, 0.5F, 2, &motion));
  REQUIRE(clip.is_looping && event.is_passed && strcmp(event.name, "step") == 0);
  REQUIRE(is_near(motion.z, 4.5F));
  kiln_free_file(&file);
}

static void check_model(void) {
  kiln_file file = read_asset("data/puppet.kmodel");
  kiln_model model;
  kiln_node node;
  kiln_camera camera;
  kiln_light light;
  kiln_property gold;
  uint32_t body = 0;
  MUST(kiln_view_model(file.bytes, file.size, target, &model));
  MUST(kiln_get_camera(&model, 0, &camera));
  MUST(kiln_get_light(&model, 0, &light));
  MUST(kiln_find_property(&model, camera.node, "gold", &gold));
  REQUIRE(camera.far_plane == 8 && light.type == KILN_LIGHT_SPOT && gold.number == 7);
  MUST(kiln_find_node(&model, "body", &body));
  MUST(kiln_get_node(&model, body, &node));
  REQUIRE(node.joint_count == 2 && node.morph_weight_count == 1 && node.parent == KILN_NONE);
  check_mesh(node.mesh_path);
  check_wave(&model);
  kiln_free_file(&file);
}

static void check_effect(void) {
  kiln_file file = read_asset("data/mask.keffect");
  kiln_effect effect;
  MUST(kiln_view_effect(file.bytes, file.size, target, &effect));
  REQUIRE(effect.cull == KILN_CULL_FRONT && effect.stencil_front.pass == KILN_STENCIL_REPLACE);
  REQUIRE(effect.stencil_reference == 5 && effect.depth_bias_units == 3);
  kiln_free_file(&file);
}

static void check_shader(void) {
  kiln_file file = read_asset("data/count.comp.kshader");
  kiln_shader shader;
  kiln_shader_resource counts;
  MUST(kiln_view_shader(file.bytes, file.size, target, &shader));
  MUST(kiln_get_shader_resource(&shader, 0, &counts));
  REQUIRE(shader.stage == KILN_STAGE_COMPUTE && shader.workgroup_size[0] == 8);
  REQUIRE(counts.kind == KILN_RESOURCE_STORAGE_BUFFER && counts.binding == 1);
  kiln_free_file(&file);
}

static void check_texture(void) {
  kiln_file file = read_asset("data/cube.dds");
  kiln_texture cube;
  kiln_texture_level level;
  MUST(kiln_view_texture(file.bytes, file.size, &cube));
  MUST(kiln_get_texture_level(&cube, 3, 1, &level));
  REQUIRE(cube.face_count == 6 && cube.is_srgb && level.width == 2);
  REQUIRE(*(const unsigned char*)level.data == 120);
  kiln_free_file(&file);
}

static void check_font(void) {
  kiln_file file = read_asset("data/boxes.kfont");
  const kiln_text_style style = {40, 0, KILN_ALIGN_LEFT, 0};
  kiln_font font;
  kiln_glyph_quad quads[2];
  kiln_text_layout layout;
  MUST(kiln_view_font(file.bytes, file.size, target, &font));
  MUST(kiln_lay_out_text(&font, "AV", 2, &style, quads, 2, &layout));
  REQUIRE(layout.quad_count == 2 && is_near(layout.width, 39) && quads[1].offset == 1);
  kiln_free_file(&file);
}

static void check_atlas(void) {
  kiln_file file = read_asset("data/ui.katlas");
  kiln_atlas atlas;
  kiln_sprite sprite;
  uint32_t number = 0;
  MUST(kiln_view_atlas(file.bytes, file.size, target, &atlas));
  MUST(kiln_find_sequence(&atlas, "strip", &number));
  MUST(kiln_get_frame(&atlas, number, 8, &number));
  MUST(kiln_get_sprite(&atlas, number, &sprite));
  REQUIRE(strcmp(sprite.name, "strip_2") == 0 && sprite.width == 4);
  kiln_free_file(&file);
}

static void check_sound(void) {
  kiln_file file = read_asset("data/saw.wav");
  kiln_sound sound;
  MUST(kiln_view_sound(file.bytes, file.size, &sound));
  REQUIRE(!sound.is_vorbis && sound.rate == 8000 && sound.size == 1600 && sound.loop_end == 360);
  kiln_free_file(&file);
}

int main(int count, char** words) {
  char pack[4096];
  if (count != 2) return 2;
  snprintf(pack, sizeof(pack), "%s/opengl/data.kpack", words[1]);
  MUST(kiln_create_mounts(&mounts));
  MUST(kiln_mount_pack(mounts, pack, target));
  check_model();
  check_walk();
  check_effect();
  check_shader();
  check_texture();
  check_font();
  check_atlas();
  check_sound();
  kiln_destroy_mounts(mounts);
  puts("all as released");
  return 0;
}
