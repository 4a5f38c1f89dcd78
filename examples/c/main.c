// An animated character in C99, with Kiln's runtime, plain OpenGL 4.2, and SDL for the window.

#include <stdio.h>
#include <stdlib.h>

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>
#include <kiln/kiln.h>

#include "assets.h"

// One submesh of one node.
typedef struct Piece {
  uint32_t node;
  GLuint vertex_array, program, material;
  GLenum index_type;
  GLsizei index_count;
  size_t index_offset;
} Piece;

static kiln_mounts* mounts;

static void quit(const char* reason) {
  fprintf(stderr, "%s\n", reason);
  exit(1);
}

static void check(kiln_status status) {
  if (status != KILN_OK) quit(kiln_last_error());
}

static kiln_file read_asset(const char* path) {
  kiln_file file;
  check(kiln_read_mounted_native(mounts, path, &file));
  return file;
}

static GLuint upload(GLenum kind, const void* bytes, size_t size) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(kind, buffer);
  glBufferData(kind, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
  return buffer;
}

static void attach_shader(GLuint program, GLenum stage, const char* path) {
  kiln_file file = read_asset(path);
  kiln_shader shader;
  check(kiln_view_shader(file.bytes, file.size, KILN_TARGET_OPENGL, &shader));
  const char* code = shader.code;
  const GLuint object = glCreateShader(stage);
  glShaderSource(object, 1, &code, NULL);
  glCompileShader(object);
  glAttachShader(program, object);
  kiln_free_file(&file);
}

static void load_material(const char* path, Piece* piece) {
  kiln_file file = read_asset(path);
  kiln_material material;
  kiln_material_block block;
  check(kiln_view_material(file.bytes, file.size, KILN_TARGET_OPENGL, &material));
  check(kiln_get_material_block(&material, 0, &block));
  piece->material = upload(GL_UNIFORM_BUFFER, block.bytes, block.size);

  kiln_file effect_file = read_asset(material.effect);
  kiln_effect effect;
  check(kiln_view_effect(effect_file.bytes, effect_file.size, KILN_TARGET_OPENGL, &effect));
  piece->program = glCreateProgram();
  attach_shader(piece->program, GL_VERTEX_SHADER, effect.vertex_shader);
  attach_shader(piece->program, GL_FRAGMENT_SHADER, effect.fragment_shader);
  glLinkProgram(piece->program);
  kiln_free_file(&effect_file);
  kiln_free_file(&file);
}

// An attribute's location is its number.
static GLuint upload_mesh(const kiln_mesh* mesh) {
  GLuint vertex_array = 0;
  glGenVertexArrays(1, &vertex_array);
  glBindVertexArray(vertex_array);
  upload(GL_ARRAY_BUFFER, mesh->vertices, (size_t)mesh->vertex_count * mesh->vertex_size);
  upload(GL_ELEMENT_ARRAY_BUFFER, mesh->indices, mesh->indices_size);
  for (GLuint location = 0; location < KILN_SEMANTIC_COUNT; ++location) {
    const kiln_attribute it = mesh->attributes[location];
    if (it.count == 0) continue;
    const GLenum type = it.number_kind == KILN_NUMBER_FLOAT   ? GL_FLOAT
                        : it.number_kind == KILN_NUMBER_SNORM ? GL_BYTE
                        : it.number_size == 1                 ? GL_UNSIGNED_BYTE
                                                              : GL_UNSIGNED_SHORT;
    const void* offset = (const void*)(size_t)it.offset;
    glEnableVertexAttribArray(location);
    if (it.number_kind == KILN_NUMBER_UINT) {
      glVertexAttribIPointer(location, (GLint)it.count, type, (GLsizei)mesh->vertex_size, offset);
    } else {
      glVertexAttribPointer(location, (GLint)it.count, type, GL_TRUE, (GLsizei)mesh->vertex_size,
                            offset);
    }
  }
  return vertex_array;
}

// Returns how many pieces it has written.
static size_t load_pieces(const kiln_model* model, Piece* pieces, size_t capacity) {
  size_t count = 0;
  for (uint32_t number = 0; number < model->node_count; ++number) {
    kiln_node node;
    check(kiln_get_node(model, number, &node));
    if (node.mesh == KILN_NONE || node.is_hidden) continue;
    kiln_file file = read_asset(node.mesh_path);
    kiln_mesh mesh;
    check(kiln_open_mesh(&file, KILN_TARGET_OPENGL, &mesh));
    const GLuint vertex_array = upload_mesh(&mesh);
    for (uint32_t at = 0; at < mesh.submesh_count; ++at) {
      kiln_submesh submesh;
      check(kiln_get_submesh(&mesh, 0, at, &submesh));
      if (count == capacity) quit("the model has too many pieces");
      pieces[count] =
          (Piece){.node = number,
                  .vertex_array = vertex_array,
                  .index_type = mesh.index_size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                  .index_count = (GLsizei)submesh.index_count,
                  .index_offset = (size_t)submesh.first_index * mesh.index_size};
      load_material(submesh.material, &pieces[count++]);
    }
    kiln_free_file(&file);
  }
  return count;
}

static void draw_piece(const Piece* piece, const kiln_model* model, const kiln_matrix* matrices,
                       GLuint buffer) {
  // The node's own matrix stays only if the mesh has no joints.
  kiln_matrix block[sizeof(blocks_Pose) / sizeof(kiln_matrix)] = {matrices[piece->node]};
  check(kiln_make_skin_matrices(model, piece->node, matrices, model->node_count, block,
                                SDL_arraysize(block)));
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
  glBufferData(GL_UNIFORM_BUFFER, sizeof(block), block, GL_STREAM_DRAW);
  glBindBufferBase(GL_UNIFORM_BUFFER, 1, piece->material);
  glUseProgram(piece->program);
  glBindVertexArray(piece->vertex_array);
  glDrawElements(GL_TRIANGLES, piece->index_count, piece->index_type,
                 (const void*)piece->index_offset);
}

int main(void) {
  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 2);
  SDL_Window* window = SDL_CreateWindow("Dancer", 100, 100, 600, 600, SDL_WINDOW_OPENGL);
  if (window == NULL || SDL_GL_CreateContext(window) == NULL) quit(SDL_GetError());
  SDL_GL_SetSwapInterval(1);
  glEnable(GL_DEPTH_TEST);

  // The assets are beside the program. These two files stay in memory, since their views point into
  // them.
  check(kiln_create_mounts(&mounts));
  check(kiln_mount_folder(mounts, SDL_GetBasePath()));
  const kiln_file model_file = read_asset(ASSETS_PIP_KMODEL);
  const kiln_file clip_file = read_asset(ASSETS_PIP_WALK_KCLIP);
  kiln_model model;
  kiln_clip clip;
  check(kiln_view_model(model_file.bytes, model_file.size, KILN_TARGET_OPENGL, &model));
  check(kiln_view_clip(clip_file.bytes, clip_file.size, KILN_TARGET_OPENGL, &clip));
  Piece pieces[32];
  const size_t piece_count = load_pieces(&model, pieces, SDL_arraysize(pieces));
  const GLuint buffer = upload(GL_UNIFORM_BUFFER, NULL, 0);

  kiln_transform transforms[64];
  kiln_matrix matrices[64];
  const kiln_pose pose = {.transforms = transforms, .transform_count = SDL_arraysize(transforms)};
  while (!SDL_QuitRequested()) {
    SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    check(kiln_sample_clip(&model, &clip, (float)SDL_GetTicks() / 1000, &pose));
    check(kiln_make_node_matrices(&model, &pose, matrices, SDL_arraysize(matrices)));
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (size_t at = 0; at < piece_count; ++at) draw_piece(&pieces[at], &model, matrices, buffer);
    SDL_GL_SwapWindow(window);
  }
  return 0;
}
