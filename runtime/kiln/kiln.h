// Kiln's runtime for C99, and for any language that can call C. This header is its reference.
//
//   kiln_file file;
//   kiln_mesh mesh;
//   if (kiln_read_file("data/meshes/helix.kmesh", &file) ||
//       kiln_view_mesh(file.bytes, file.size, KILN_TARGET_OPENGL, &mesh))
//     return fail(kiln_last_error());
//   upload(mesh.vertices, mesh.vertex_count * mesh.vertex_size);
//   kiln_free_file(&file);
//
// These rules hold for every function, unless its comment says otherwise:
//
// - It returns KILN_OK, which is 0, or else an error. A null pointer, a number out of range, a
//   short array and bad bytes are all errors, and none makes it crash.
// - It allocates nothing. Its results go into structs and arrays of yours, which must not overlap.
// - A "view" function checks all of a file's bytes, and fills a struct that points into them. Keep
//   the bytes while you use the view. They need no alignment, but what the view points at is only
//   as aligned as they are. A view may be copied and needs no freeing. After an error it is all
//   zeros, and every function refuses it.
// - A "get" function is quick enough to call in every frame. A "find" function searches, and
//   returns KILN_NOT_FOUND if it finds nothing.
// - Any number of threads may use one view at once.
// - A text is UTF-8, ends with a NUL, and is never null. A run-time path is one such as
//   "data/meshes/helix.kmesh", which starts in the game's install folder.
//
// The member `internal` of a struct is the runtime's own. A flag is a number that is 0 or 1.

#ifndef KILN_KILN_H
#define KILN_KILN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// This stands for no parent, no mesh, no attribute or no slot.
#define KILN_NONE 0xFFFFFFFFu

// ---- Errors ----

typedef enum kiln_status {
  KILN_OK,
  KILN_CANNOT_READ,         // The system could not read the file, or has no memory for it.
  KILN_NOT_NATIVE,          // The file is none of Kiln's, or is in the classic format.
  KILN_CUT_SHORT,           // The file is shorter than it says.
  KILN_DAMAGED,             // The bytes are not the ones that Kiln wrote.
  KILN_WRONG_VERSION,       // The file is from a later Kiln.
  KILN_WRONG_KIND,          // It is a model where a mesh was asked for, say.
  KILN_WRONG_TARGET,        // It was built for another graphics API.
  KILN_MALFORMED,           // The parts of the file contradict each other.
  KILN_INDEX_OUT_OF_RANGE,  // A mesh has an index past its vertices.
  KILN_COMPRESSED,          // It needs decoding, which this function or this build does not do.
  KILN_NOT_FOUND,           // There is no such file, name or character.
  KILN_TOO_LARGE,           // It would decode to more than 2 GiB.

  KILN_BAD_ARGUMENT = 64,  // A pointer is null, a view is not filled, or a number is out of range.
  KILN_SHORT_BUFFER,       // An array of yours is too short.
  KILN_WRONG_MODEL,        // The clip was built for another model.
  KILN_INTERRUPTED         // See kiln_confirm_changes.
} kiln_status;

// Returns one line about this thread's latest error, such as "the file is for the target d3d11, not
// opengl". The text lasts until the thread calls this again. It may allocate.
const char* kiln_last_error(void);

// ---- Files and mounts ----
// These functions allocate. No memory for a file is an error, but none for a path ends the program.
// A game with a file system of its own needs none of them.

typedef uint32_t kiln_target;
enum { KILN_TARGET_OPENGL = 1, KILN_TARGET_D3D11, KILN_TARGET_GLES, KILN_TARGET_VULKAN };

// A whole file in memory, aligned to 16 bytes. It may be moved, but only one copy may be freed.
typedef struct kiln_file {
  const void* bytes;
  size_t size;
  uint64_t internal[8];
} kiln_file;

kiln_status kiln_read_file(const char* path, kiln_file* file);
// The system reads only the parts that are used. While it is mapped, the file may be replaced but
// not rewritten.
kiln_status kiln_map_file(const char* path, kiln_file* file);
// It does nothing for null, for a file that failed to load, and for one that has been freed.
void kiln_free_file(kiln_file* file);

// Where a game's assets come from. What is mounted later overrides what came before, file by file.
typedef struct kiln_mounts kiln_mounts;

kiln_status kiln_create_mounts(kiln_mounts** mounts);
void kiln_destroy_mounts(kiln_mounts* mounts);
kiln_status kiln_mount_pack(kiln_mounts* mounts, const char* path, kiln_target target);
// The folder is one that has data/ in it, or may have later.
kiln_status kiln_mount_folder(kiln_mounts* mounts, const char* path);
// Reads a file by its run-time path, and checks it against its pack's checksum. A file that a pack
// holds uncompressed is not copied, so free it before you destroy the mounts.
kiln_status kiln_read_mounted(const kiln_mounts* mounts, const char* path, kiln_file* file);
// Does the same without the check, for a file whose view checks it anyway. A classic one does not.
kiln_status kiln_read_mounted_native(const kiln_mounts* mounts, const char* path, kiln_file* file);

// ---- Packs ----
// Mounts are the easy way to use a pack. These functions are for a pack in memory of your own.

typedef struct kiln_pack {
  uint32_t entry_count;
  uint64_t internal[24];
} kiln_pack;

typedef struct kiln_pack_entry {
  const char* path;
  size_t size;  // That of the file, once it is unpacked.
  uint32_t is_compressed;
} kiln_pack_entry;

// It checks the pack's index, and leaves the contents untouched.
kiln_status kiln_view_pack(const void* bytes, size_t size, kiln_target target, kiln_pack* pack);
// The entries are in the order of their paths.
kiln_status kiln_get_pack_entry(const kiln_pack* pack, uint32_t number, kiln_pack_entry* entry);
kiln_status kiln_find_pack_entry(const kiln_pack* pack, const char* path, kiln_pack_entry* entry);
// Checks a file and points `contents` at it. A compressed one is decoded into `memory`, which needs
// the entry's size. For any other, `memory` may be null. zstd allocates while it decodes.
kiln_status kiln_unpack(const kiln_pack* pack, const char* path, void* memory, size_t capacity,
                        const void** contents);

// ---- Hot reload ----
// It tells a running game which of its assets a build has changed. These functions allocate.

typedef struct kiln_hot_reload kiln_hot_reload;

// `folder` is OUT/TARGET, the game's install folder. Create this before you load the first asset.
kiln_status kiln_create_hot_reload(const char* folder, kiln_target target,
                                   kiln_hot_reload** reload);
void kiln_destroy_hot_reload(kiln_hot_reload* reload);
// Call it once a frame; it never waits. It gives the run-time paths of the files that are new or
// different, which last until the next poll. It gives none while a build is under way.
kiln_status kiln_poll_changes(kiln_hot_reload* reload, const char* const** paths, size_t* count);
// Call it after loading those files, and before using them. KILN_INTERRUPTED means that another
// build began meanwhile: drop what you loaded, and a later poll will name it again.
kiln_status kiln_confirm_changes(kiln_hot_reload* reload);

// ---- Meshes ----

// Each is also the location of a vertex shader's input that does not give its own.
enum {
  KILN_POSITION,
  KILN_COLOR,
  KILN_NORMAL,
  KILN_UV,
  KILN_TANGENT,
  KILN_JOINTS,
  KILN_WEIGHTS,
  KILN_UV1,
  KILN_SEMANTIC_COUNT
};

// What a shader sees: an UNORM runs from 0 to 1, and an SNORM from -1 to 1.
enum { KILN_NUMBER_FLOAT, KILN_NUMBER_UNORM, KILN_NUMBER_SNORM, KILN_NUMBER_UINT };

typedef struct kiln_attribute {
  uint32_t count;        // How many numbers it has, or 0 if the mesh lacks it.
  uint32_t number_kind;  // One of KILN_NUMBER_*.
  uint32_t number_size;  // The bytes in one number.
  uint32_t offset;       // The bytes from the start of a vertex.
} kiln_attribute;

typedef struct kiln_bounds {
  float min[3];
  float max[3];
} kiln_bounds;

// A 4 x 4 matrix, stored by columns.
typedef struct kiln_matrix {
  float m[16];
} kiln_matrix;

// A list of triangles that is safe to draw: every index is below vertex_count.
typedef struct kiln_mesh {
  const void* indices;  // Those of all levels, one level after another.
  const void* vertices;
  size_t indices_size;   // The bytes of the indices of all levels.
  uint32_t index_count;  // The indices of level 0, which is the whole mesh.
  uint32_t index_size;   // 2 or 4 bytes.
  uint32_t vertex_count;
  uint32_t vertex_size;
  kiln_attribute attributes[KILN_SEMANTIC_COUNT];  // As in attributes[KILN_NORMAL].
  kiln_bounds bounds;                              // A classic mesh has zeros.
  // A stored position p stands for position_offset + position_scale * p. Fold that into your model
  // matrix. Unless the mesh is quantized, the offset is 0 and the scale is 1.
  float position_offset[3];
  float position_scale;
  uint32_t submesh_count;
  uint32_t level_count;  // Levels of detail. Level 0 is the finest.
  uint32_t joint_count;
  uint32_t morph_shape_count;
  uint32_t morph_delta_count;
  uint64_t internal[40];
} kiln_mesh;

// The triangles of one material at one level of detail.
typedef struct kiln_submesh {
  const char* name;
  const char* material;  // A run-time path, or empty.
  uint32_t first_index;
  uint32_t index_count;
  kiln_bounds bounds;
  float level_error;  // How far this level's surface is from that of level 0, in the model's units.
} kiln_submesh;

// A joint of a mesh that the manifest lists under `meshes`. For a model, see kiln_skin_joint.
typedef struct kiln_joint {
  const char* name;
  uint32_t parent;           // An earlier joint, or KILN_NONE.
  kiln_matrix inverse_bind;  // Takes a point from the mesh's space to the joint's.
  kiln_matrix rest;          // Takes a point from the joint's space to its parent's.
} kiln_joint;

// A mesh that was built with `compress` gives KILN_COMPRESSED: use one of the next three functions.
kiln_status kiln_view_mesh(const void* bytes, size_t size, kiln_target target, kiln_mesh* mesh);
// Takes any native mesh. If that is compressed, it allocates, and the decoded bytes replace the
// file's. So call it only once for each file.
kiln_status kiln_open_mesh(kiln_file* file, kiln_target target, kiln_mesh* mesh);
// Gives the bytes that kiln_decode_mesh needs. Both are 0 for a mesh that is not compressed.
kiln_status kiln_measure_mesh(const void* bytes, size_t size, kiln_target target, size_t* memory,
                              size_t* scratch);
// Decodes a mesh into `memory`, which has `capacity` bytes and must be aligned to four. `scratch`
// has `room` bytes, and is free again afterwards. A mesh that is not compressed uses neither, and
// its view points into `bytes`.
kiln_status kiln_decode_mesh(const void* bytes, size_t size, kiln_target target, void* memory,
                             size_t capacity, void* scratch, size_t room, kiln_mesh* mesh);
// A classic file does not describe its vertices, so pass the attributes that it was built with.
kiln_status kiln_view_classic_mesh(const void* bytes, size_t size, const uint32_t* semantics,
                                   size_t count, kiln_mesh* mesh);

kiln_status kiln_get_submesh(const kiln_mesh* mesh, uint32_t level, uint32_t number,
                             kiln_submesh* submesh);
kiln_status kiln_get_mesh_joint(const kiln_mesh* mesh, uint32_t number, kiln_joint* joint);
// Writes an attribute of one vertex as four floats, for work on the processor. A position comes out
// in the model's units. It returns KILN_NOT_FOUND if the mesh lacks the attribute.
kiln_status kiln_get_vertex_value(const kiln_mesh* mesh, uint32_t vertex, uint32_t semantic,
                                  float value[4]);

// ---- Morph targets ----
// Morph a mesh before it is skinned. Its weights are a part of its model's pose: see kiln_node.

// Writes three floats for each vertex to `positions`, and to `normals` unless that is null. Each
// has room for `capacity` vertices. Weights past `count` are 0. The normals are not made unit
// length.
kiln_status kiln_morph_vertices(const kiln_mesh* mesh, const float* weights, size_t count,
                                float* positions, float* normals, size_t capacity);

// The rest is for a game that morphs on the GPU. A shape is some deltas, in the order of their
// vertices.
typedef struct kiln_morph_shape {
  uint32_t first_delta;
  uint32_t delta_count;
  uint32_t weight;  // Which of the node's weights it follows. An in-between shape is not linear.
  float share;      // How much of each delta to add, under the given weights.
} kiln_morph_shape;

typedef struct kiln_morph_delta {
  uint32_t vertex;
  float position[3];  // In the model's units, even if the mesh is quantized.
  float normal[3];
} kiln_morph_delta;

kiln_status kiln_get_morph_shape(const kiln_mesh* mesh, uint32_t number, const float* weights,
                                 size_t count, kiln_morph_shape* shape);
kiln_status kiln_get_morph_delta(const kiln_mesh* mesh, uint32_t number, kiln_morph_delta* delta);

// ---- Effects ----

// The source is what the fragment shader gives, and the target is what the picture has.
enum {
  KILN_FACTOR_ZERO,
  KILN_FACTOR_ONE,
  KILN_FACTOR_SOURCE_COLOR,
  KILN_FACTOR_ONE_MINUS_SOURCE_COLOR,
  KILN_FACTOR_SOURCE_ALPHA,
  KILN_FACTOR_ONE_MINUS_SOURCE_ALPHA,
  KILN_FACTOR_TARGET_COLOR,
  KILN_FACTOR_ONE_MINUS_TARGET_COLOR,
  KILN_FACTOR_TARGET_ALPHA,
  KILN_FACTOR_ONE_MINUS_TARGET_ALPHA
};
// SUBTRACT takes the target from the source. MIN and MAX ignore the factors.
enum {
  KILN_BLEND_ADD,
  KILN_BLEND_SUBTRACT,
  KILN_BLEND_REVERSE_SUBTRACT,
  KILN_BLEND_MIN,
  KILN_BLEND_MAX
};
// The fragment's depth or the stencil reference is on the left, and the stored value on the right.
enum {
  KILN_COMPARE_LESS,
  KILN_COMPARE_LESS_EQUAL,
  KILN_COMPARE_EQUAL,
  KILN_COMPARE_GREATER_EQUAL,
  KILN_COMPARE_GREATER,
  KILN_COMPARE_NOT_EQUAL,
  KILN_COMPARE_ALWAYS,
  KILN_COMPARE_NEVER
};
enum {
  KILN_STENCIL_KEEP,
  KILN_STENCIL_ZERO,
  KILN_STENCIL_REPLACE,
  KILN_STENCIL_INCREMENT,
  KILN_STENCIL_DECREMENT,
  KILN_STENCIL_INVERT,
  KILN_STENCIL_INCREMENT_WRAP,
  KILN_STENCIL_DECREMENT_WRAP
};
enum { KILN_CULL_NONE, KILN_CULL_BACK, KILN_CULL_FRONT };

typedef struct kiln_blend_equation {
  uint8_t source, target;  // Each is one of KILN_FACTOR_*.
  uint8_t op;              // One of KILN_BLEND_*.
} kiln_blend_equation;

typedef struct kiln_stencil_face {
  uint8_t compare;                 // One of KILN_COMPARE_*.
  uint8_t fail, depth_fail, pass;  // Each is one of KILN_STENCIL_*.
} kiln_stencil_face;

// Two shaders and a render state. Front faces are clockwise on d3d11, and counter-clockwise
// elsewhere.
typedef struct kiln_effect {
  const char* vertex_shader;    // A run-time path.
  const char* fragment_shader;  // This is empty if the effect only writes depth or stencil.
  uint8_t blends;
  kiln_blend_equation color_blend, alpha_blend;
  uint8_t color_mask;  // Bits 0 to 3 let red, green, blue and alpha be written.
  uint8_t alpha_to_coverage;
  uint8_t cull;  // One of KILN_CULL_*.
  uint8_t wireframe;
  uint8_t depth_test, depth_write;
  uint8_t depth_compare;  // One of KILN_COMPARE_*.
  uint8_t stencil_test, stencil_reference, stencil_read_mask, stencil_write_mask;
  kiln_stencil_face stencil_front, stencil_back;
  int32_t depth_bias_units;  // In the smallest steps of the depth buffer, away from the camera.
  float depth_bias_slope;    // Times the most that a triangle's depth changes from pixel to pixel.
} kiln_effect;

kiln_status kiln_view_effect(const void* bytes, size_t size, kiln_target target,
                             kiln_effect* effect);
kiln_status kiln_view_classic_effect(const void* bytes, size_t size, kiln_effect* effect);

// ---- Shaders ----
// A classic shader is its bare code, and needs no view.

enum { KILN_STAGE_VERTEX = 1, KILN_STAGE_FRAGMENT, KILN_STAGE_COMPUTE };
enum { KILN_LANGUAGE_GLSL = 1, KILN_LANGUAGE_HLSL, KILN_LANGUAGE_SPIRV, KILN_LANGUAGE_DXBC };
// A bool in a block is a UINT. OTHER is a struct, or a number of another width.
enum {
  KILN_SCALAR_FLOAT = 1,
  KILN_SCALAR_INT,
  KILN_SCALAR_UINT,
  KILN_SCALAR_DOUBLE,
  KILN_SCALAR_OTHER
};
enum {
  KILN_DIMENSION_1D = 1,
  KILN_DIMENSION_2D,
  KILN_DIMENSION_3D,
  KILN_DIMENSION_CUBE,
  KILN_DIMENSION_BUFFER
};
enum {
  KILN_RESOURCE_BLOCK = 1,
  KILN_RESOURCE_PUSH_CONSTANTS,
  KILN_RESOURCE_TEXTURE,  // In GLSL and portable shaders, its sampler has the same binding.
  KILN_RESOURCE_SAMPLER,
  KILN_RESOURCE_STORAGE_BUFFER,
  KILN_RESOURCE_STORAGE_IMAGE,
  KILN_RESOURCE_PLAIN_UNIFORMS  // Those of GLSL that Kiln does not translate, for glUniform.
};

// The entry point is `main`. Inputs and resources that the code never uses are left out. If it has
// a block called "KilnTarget", fill that block's first float with the picture's height in pixels.
typedef struct kiln_shader {
  const void* code;  // It starts at a multiple of 16 in the file, and a NUL follows it.
  size_t code_size;
  // What the block "LooseUniforms" holds at first. It has that block's size, which may be 0.
  const void* initial_uniforms;
  size_t initial_uniforms_size;
  uint32_t stage;     // One of KILN_STAGE_*.
  uint32_t language;  // One of KILN_LANGUAGE_*.
  uint32_t input_count, output_count, resource_count;
  uint32_t workgroup_size[3];    // Only a compute shader has one.
  uint32_t clip_distance_count;  // OpenGL clips only by those that the game enables.
  uint64_t internal[96];
} kiln_shader;

// A vector is one column.
typedef struct kiln_data_type {
  uint8_t scalar;  // One of KILN_SCALAR_*.
  uint8_t rows, columns, is_row_major;
} kiln_data_type;

// An input or an output. Its location is KILN_NONE where GLSL text leaves it for the game to give.
typedef struct kiln_shader_variable {
  const char* name;       // The name in the source.
  const char* code_name;  // The name in the built code, or Direct3D's semantic, as in TEXCOORD0.
  uint32_t location;
  uint32_t count;      // The elements of an array, or 1.
  uint32_t attribute;  // What a vertex input takes from a mesh, such as KILN_UV, or KILN_NONE.
  kiln_data_type type;
} kiln_shader_variable;

// A block, a texture or the like. Its names, binding and count are like those of a variable.
typedef struct kiln_shader_resource {
  const char* name;
  const char* code_name;
  uint32_t kind;  // One of KILN_RESOURCE_*.
  uint32_t set;   // The descriptor set, which is 0 except for Vulkan.
  uint32_t binding;
  uint32_t count;
  uint32_t size;  // That of a block, in bytes.
  uint32_t member_count;
  // A storage buffer that ends in an open array needs array_offset + length * array_stride bytes.
  uint32_t array_offset, array_stride;
  uint32_t is_writable;
  uint8_t dimension;  // For a texture or an image, one of KILN_DIMENSION_*.
  uint8_t is_array, is_shadow, is_multisampled;
} kiln_shader_resource;

// A number, vector or matrix in a block, or an array of them. Offsets and strides are in bytes.
typedef struct kiln_block_member {
  const char* name;  // Structs are spelt out, as in "lights[1].color".
  uint32_t offset, count, array_stride, matrix_stride;
  kiln_data_type type;
} kiln_block_member;

kiln_status kiln_view_shader(const void* bytes, size_t size, kiln_target target,
                             kiln_shader* shader);
kiln_status kiln_get_shader_input(const kiln_shader* shader, uint32_t number,
                                  kiln_shader_variable* variable);
kiln_status kiln_get_shader_output(const kiln_shader* shader, uint32_t number,
                                   kiln_shader_variable* variable);
kiln_status kiln_get_shader_resource(const kiln_shader* shader, uint32_t number,
                                     kiln_shader_resource* resource);
// It compares each name in turn, so keep its answer.
kiln_status kiln_find_shader_resource(const kiln_shader* shader, const char* name,
                                      uint32_t* number);
// In these two, `resource` is the number of a block.
kiln_status kiln_get_block_member(const kiln_shader* shader, uint32_t resource, uint32_t number,
                                  kiln_block_member* member);
kiln_status kiln_find_block_member(const kiln_shader* shader, uint32_t resource, const char* name,
                                   kiln_block_member* member);

// ---- Textures ----

typedef struct kiln_texture {
  const char* format_name;  // Such as "bc7".
  // These are each API's own number for the format. Direct3D has none for ETC2 and ASTC.
  uint32_t gl_format, dxgi_format, vk_format;
  uint32_t block_side;  // The width and height of a block in texels, or 1 if there are no blocks.
  uint32_t block_size;  // The bytes in one block.
  uint32_t is_srgb, is_premultiplied;
  uint32_t width, height, level_count;
  uint32_t face_count;   // A cube has six, in the order +x, -x, +y, -y, +z, -z.
  uint32_t layer_count;  // An array has more than one.
  uint64_t internal[16];
} kiln_texture;

// Rows of blocks, from the top down. It has row_size * row_count bytes.
typedef struct kiln_texture_level {
  const void* data;
  uint32_t width, height, row_size, row_count;
} kiln_texture_level;

// Takes a .dds or a .ktx2.
kiln_status kiln_view_texture(const void* bytes, size_t size, kiln_texture* texture);
// `image` is layer * face_count + face.
kiln_status kiln_get_texture_level(const kiln_texture* texture, uint32_t image, uint32_t number,
                                   kiln_texture_level* level);

// ---- Materials ----

enum { KILN_ALPHA_OPAQUE, KILN_ALPHA_MASK, KILN_ALPHA_BLEND };
enum { KILN_WRAP_REPEAT, KILN_WRAP_CLAMP, KILN_WRAP_MIRROR };
enum { KILN_FILTER_LINEAR, KILN_FILTER_NEAREST };
// The first word is the filter within a level, and the second that between two levels.
enum {
  KILN_MINIFY_NEAREST = 1,
  KILN_MINIFY_LINEAR,
  KILN_MINIFY_NEAREST_MIP_NEAREST,
  KILN_MINIFY_LINEAR_MIP_NEAREST,
  KILN_MINIFY_NEAREST_MIP_LINEAR,
  KILN_MINIFY_LINEAR_MIP_LINEAR
};

typedef struct kiln_material {
  const char* effect;  // A run-time path.
  uint32_t block_count, texture_count;
  // These are what a model says of its material. The effect already has the render state for them.
  uint32_t alpha_mode;  // One of KILN_ALPHA_*. Draw the blended submeshes last.
  uint32_t is_two_sided, is_unlit;
  float alpha_cutoff;
  uint64_t internal[12];
} kiln_material;

// In these two, the name is that of a resource of the effect's shaders.
typedef struct kiln_material_block {
  const char* name;
  const void* bytes;  // All of the block, as the shaders lay it out.
  size_t size;
} kiln_material_block;

typedef struct kiln_material_texture {
  const char* name;
  const char* path;        // A run-time path.
  uint8_t wrap_u, wrap_v;  // Each is one of KILN_WRAP_*.
  uint8_t filter;          // One of KILN_FILTER_*.
  uint8_t minify;          // One of KILN_MINIFY_*.
  uint32_t uv_set;         // 0 stands for KILN_UV, and 1 for KILN_UV1.
  float uv_transform[6];   // Three columns of two, which multiply (u, v, 1).
} kiln_material_texture;

kiln_status kiln_view_material(const void* bytes, size_t size, kiln_target target,
                               kiln_material* material);
kiln_status kiln_get_material_block(const kiln_material* material, uint32_t number,
                                    kiln_material_block* block);
kiln_status kiln_get_material_texture(const kiln_material* material, uint32_t number,
                                      kiln_material_texture* texture);

// ---- Models ----
// A model is a tree of nodes, some of which draw a mesh. Its meshes and clips are files of their
// own. Each "find" here compares every name and takes the first match, so keep its answer.

typedef struct kiln_model {
  uint32_t node_count, mesh_count, morph_weight_count, clip_count, camera_count, light_count,
      property_count;
  uint64_t internal[80];
} kiln_model;

// Takes a point from a node's space to its parent's: first the scale, then the rotation, and then
// the translation.
typedef struct kiln_transform {
  float translation[3];
  float rotation[4];  // A unit quaternion, as x, y, z and w.
  float scale[3];
} kiln_transform;

typedef struct kiln_node {
  const char* name;       // Names need not be unique, and may be empty.
  const char* mesh_path;  // A run-time path, or empty.
  uint32_t mesh;          // The number of that mesh, which many nodes may share, or KILN_NONE.
  uint32_t parent;        // An earlier node, or KILN_NONE.
  // With no joints, the node's own matrix places its mesh. Otherwise only the skin's matrices do.
  uint32_t joint_count;
  uint32_t first_morph_weight, morph_weight_count;  // Which of the pose's weights shape its mesh.
  uint32_t is_hidden;                // The artist hid it, or it is not in level 0 of its LOD group.
  uint32_t first_level, last_level;  // The levels of that group at which it is drawn.
  kiln_transform rest;
} kiln_node;

// What a number in a mesh's attribute KILN_JOINTS stands for.
typedef struct kiln_skin_joint {
  uint32_t node;
  kiln_matrix inverse_bind;  // Takes a point from the mesh's space to that node's.
} kiln_skin_joint;

// A morph target as the artist sees it: one slider, usually from 0 to 1.
typedef struct kiln_morph_weight {
  const char* name;
  float rest;
} kiln_morph_weight;

typedef struct kiln_model_clip {
  const char* name;
  const char* path;  // A run-time path, for kiln_view_clip.
  float duration;    // In seconds.
} kiln_model_clip;

// The directions are in the node's space, and lengths are in the model's units.
typedef struct kiln_camera {
  uint32_t node;
  float forward[3], up[3];
  float field_of_view;  // In radians, from the bottom to the top. It is 0 if it is orthographic.
  float height;         // How much an orthographic camera sees, from the bottom to the top.
  float aspect;         // The width over the height, or 0 for that of the window.
  float near_plane;
  float far_plane;  // This is 0 if there is none.
} kiln_camera;

enum {
  KILN_LIGHT_DIRECTIONAL,
  KILN_LIGHT_POINT,
  KILN_LIGHT_SPOT,
  KILN_LIGHT_AREA,
  KILN_LIGHT_AMBIENT
};

typedef struct kiln_light {
  uint32_t node;
  uint32_t type;       // One of KILN_LIGHT_*.
  float direction[3];  // Where it shines, in the node's space.
  float color[3];      // It is linear.
  // From glTF this is in lux for a directional light, and in candela for the others. The other
  // formats have no unit, and 1 is their usual strength.
  float intensity;
  float range;                     // This is 0 if there is no limit.
  float inner_angle, outer_angle;  // A spot fades between these angles from its axis, in radians.
} kiln_light;

enum { KILN_PROPERTY_NUMBER, KILN_PROPERTY_BOOLEAN, KILN_PROPERTY_TEXT, KILN_PROPERTY_NUMBERS };

// A value that the artist attached to a node. One in a nested table has a name such as "loot.gold".
typedef struct kiln_property {
  const char* name;
  const char* text;
  const void* numbers;  // These are doubles, which may not be aligned, so copy them out.
  uint32_t number_count;
  uint32_t node;
  uint32_t type;  // One of KILN_PROPERTY_*.
  double number;  // The first number, or 0. A boolean is 0 or 1.
} kiln_property;

kiln_status kiln_view_model(const void* bytes, size_t size, kiln_target target, kiln_model* model);
kiln_status kiln_get_node(const kiln_model* model, uint32_t number, kiln_node* node);
kiln_status kiln_find_node(const kiln_model* model, const char* name, uint32_t* number);
kiln_status kiln_get_skin_joint(const kiln_model* model, uint32_t node, uint32_t number,
                                kiln_skin_joint* joint);
kiln_status kiln_get_morph_weight(const kiln_model* model, uint32_t number,
                                  kiln_morph_weight* weight);
kiln_status kiln_find_morph_weight(const kiln_model* model, uint32_t node, const char* name,
                                   uint32_t* number);
kiln_status kiln_get_model_clip(const kiln_model* model, uint32_t number, kiln_model_clip* clip);
kiln_status kiln_find_model_clip(const kiln_model* model, const char* name, kiln_model_clip* clip);
kiln_status kiln_get_camera(const kiln_model* model, uint32_t number, kiln_camera* camera);
kiln_status kiln_get_light(const kiln_model* model, uint32_t number, kiln_light* light);
kiln_status kiln_get_property(const kiln_model* model, uint32_t number, kiln_property* property);
kiln_status kiln_find_property(const kiln_model* model, uint32_t node, const char* name,
                               kiln_property* property);

// ---- Poses ----
// Each function takes time in proportion to the model's nodes or joints, and gives the same bits on
// every processor. A `count` or a `capacity` is the length of the array before it.

// Where each node of a model is. The arrays are yours, and must be at least as long as the model's
// node_count and morph_weight_count. One that needs no items may be null.
typedef struct kiln_pose {
  kiln_transform* transforms;
  size_t transform_count;
  float* morph_weights;
  size_t morph_weight_count;
} kiln_pose;

// Writes the pose that the source file has.
kiln_status kiln_make_rest_pose(const kiln_model* model, const kiln_pose* pose);
// Moves `pose` towards `other`: not at all with a weight of 0, and all the way with 1. The mask is
// null, or has a factor for each node, which multiplies `weight`. To mix more than two poses, blend
// in each with its weight over the sum of the weights so far.
kiln_status kiln_blend_pose(const kiln_model* model, const kiln_pose* pose, const kiln_pose* other,
                            float weight, const float* mask, size_t count);
// Applies `other`, which comes from an additive clip, on top of `pose`.
kiln_status kiln_add_pose(const kiln_model* model, const kiln_pose* pose, const kiln_pose* other,
                          float weight, const float* mask, size_t count);
// Writes a mask that is 1 for a node and all below it, such as an upper body, and 0 for the rest.
kiln_status kiln_make_mask(const kiln_model* model, uint32_t node, float* mask, size_t capacity);
// Writes, for each node, the matrix from its space to the model's.
kiln_status kiln_make_node_matrices(const kiln_model* model, const kiln_pose* pose,
                                    kiln_matrix* matrices, size_t capacity);
// Takes those matrices, and writes to `skin` what a vertex shader needs for one node's mesh: for
// each of its joints, the matrix from the mesh's space to the model's.
kiln_status kiln_make_skin_matrices(const kiln_model* model, uint32_t node,
                                    const kiln_matrix* matrices, size_t count, kiln_matrix* skin,
                                    size_t capacity);

// ---- Clips ----
// A clip keeps no state, so any time costs the same as the next. Times are in seconds from its
// start. A looping clip repeats, and any other holds its first and last pose.

typedef struct kiln_clip {
  const char* name;
  const char* model_path;  // The run-time path of the model that it was built for, or empty.
  float duration;
  float error;  // No point near a joint is farther than this from its true place.
  uint32_t is_looping, is_additive, has_root_motion;
  uint32_t event_count;
  uint64_t internal[64];
} kiln_clip;

// A named moment, such as a footstep.
typedef struct kiln_clip_event {
  const char* name;
  float time;
  // Whether playing from `from` up to `to` passes it. `from` counts and `to` does not, so each
  // event is heard once if each frame starts where the last one ended.
  uint32_t is_passed;
} kiln_clip_event;

// Translate a character by x and z as it stood before the move, and then turn it about its own y
// axis.
typedef struct kiln_root_motion {
  float x, z;
  float turn;  // In radians, from +z towards +x.
} kiln_root_motion;

kiln_status kiln_view_clip(const void* bytes, size_t size, kiln_target target, kiln_clip* clip);
// Returns KILN_WRONG_MODEL unless the clip was built for this model. After a hot reload either may
// be newer than the other. The next two functions then return that too, and write nothing.
kiln_status kiln_check_clip(const kiln_model* model, const kiln_clip* clip);
// Writes the whole pose at a time. What the clip does not move is at rest, or for an additive clip
// is no change.
kiln_status kiln_sample_clip(const kiln_model* model, const kiln_clip* clip, float time,
                             const kiln_pose* pose);
// Writes only what the clip moves, so that a level's doors and lifts can play a clip each.
kiln_status kiln_overlay_clip(const kiln_model* model, const kiln_clip* clip, float time,
                              const kiln_pose* pose);
kiln_status kiln_get_clip_event(const kiln_clip* clip, uint32_t number, float from, float to,
                                kiln_clip_event* event);
// Gives the motion that the setting root_motion took out of the poses, or else zeros.
kiln_status kiln_get_root_motion(const kiln_clip* clip, float from, float to,
                                 kiln_root_motion* motion);

// ---- Fonts and text ----
// A font's page is a texture with only red. In a font of bitmaps that is the glyph's alpha. In a
// distance field it is 0.5 on the glyph's edge, and rises inwards.

typedef struct kiln_page {
  const char* path;  // A run-time path, for kiln_view_texture.
  uint32_t width, height;
} kiln_page;

// A rectangle in pixels, with x to the right and y down, and the part of a page that fills it.
typedef struct kiln_quad {
  float left, top, right, bottom;
  float u0, v0, u1, v1;  // On every target, v = 0 is the page's first row.
  uint32_t page;
} kiln_quad;

typedef struct kiln_font {
  uint32_t glyph_count, size_count, page_count;
  float ascent, descent, line_height;  // In ems.
  float spread;  // A distance field falls from 0.5 to 0 over so many texels. It is 0 for bitmaps.
  uint64_t internal[48];
} kiln_font;

// One character at one of the font's sizes, in pixels at that size.
typedef struct kiln_glyph {
  uint32_t character;
  float size;      // The height of an em.
  float advance;   // How far it moves the pen.
  kiln_quad quad;  // It is placed for a pen at (0, 0) on the baseline.
} kiln_glyph;

enum { KILN_ALIGN_LEFT, KILN_ALIGN_CENTER, KILN_ALIGN_RIGHT };

// All zeros is a usable style.
typedef struct kiln_text_style {
  float size;          // The height of an em in pixels, or 0 for the font's first size.
  float width;         // Lines wrap at this width. With 0 they do not, and are aligned about x = 0.
  uint32_t alignment;  // One of KILN_ALIGN_*.
  float line_spacing;  // It multiplies the font's line height, unless it is 0.
} kiln_text_style;

typedef struct kiln_glyph_quad {
  kiln_quad quad;
  uint32_t offset;  // Where its character starts in the text, in bytes.
} kiln_glyph_quad;

typedef struct kiln_text_layout {
  size_t quad_count;  // A text never has more quads than bytes.
  uint32_t line_count;
  uint32_t missing_count;  // How many characters got a box, since the font lacks them.
  float width, height;
} kiln_text_layout;

kiln_status kiln_view_font(const void* bytes, size_t size, kiln_target target, kiln_font* font);
kiln_status kiln_get_font_page(const kiln_font* font, uint32_t number, kiln_page* page);
// Kerns, wraps and aligns `size` bytes of UTF-8, which need no NUL. It writes a quad for each glyph
// that has ink, with the top of the first line at y = 0. With null quads and no capacity it only
// measures. With KILN_SHORT_BUFFER it has still written the layout, and the quads that fit.
// It does not shape, so it is wrong for Arabic, Hebrew and the scripts of India and South-East
// Asia.
kiln_status kiln_lay_out_text(const kiln_font* font, const char* text, size_t size,
                              const kiln_text_style* style, kiln_glyph_quad* quads, size_t capacity,
                              kiln_text_layout* layout);

// These three are for a layout of your own. Glyph number glyph_count is for a missing character.
kiln_status kiln_find_glyph(const kiln_font* font, uint32_t character, uint32_t* number);
// `size` is an index below size_count, where 0 is the font's smallest size.
kiln_status kiln_get_glyph(const kiln_font* font, uint32_t number, uint32_t size,
                           kiln_glyph* glyph);
// Gives what to add to the first glyph's advance when the second follows it.
kiln_status kiln_get_kerning(const kiln_font* font, uint32_t first, uint32_t second, float* ems);

// ---- Sprite atlases ----
// Lengths are in the pixels of the artist's images. Each "find" here searches by halves.

typedef struct kiln_atlas {
  uint32_t sprite_count, sequence_count, page_count;
  uint64_t internal[40];
} kiln_atlas;

typedef struct kiln_sprite {
  const char* name;
  kiln_quad quad;  // It is placed with the pivot at (0, 0), and leaves out the clear margins.
  uint32_t width, height;  // These are of the whole image, with its margins.
  float pivot[2];          // From the whole image's top left.
  uint16_t border[4];      // Left, top, right and bottom.
} kiln_sprite;

// Sprites whose names differ only in a number at the end. That of "walk_01" is called "walk".
typedef struct kiln_sequence {
  const char* name;
  uint32_t frame_count;
} kiln_sequence;

kiln_status kiln_view_atlas(const void* bytes, size_t size, kiln_target target, kiln_atlas* atlas);
kiln_status kiln_get_atlas_page(const kiln_atlas* atlas, uint32_t number, kiln_page* page);
kiln_status kiln_get_sprite(const kiln_atlas* atlas, uint32_t number, kiln_sprite* sprite);
// A sprite's number changes when images are added, so find it again after a hot reload.
kiln_status kiln_find_sprite(const kiln_atlas* atlas, const char* name, uint32_t* number);
kiln_status kiln_get_sequence(const kiln_atlas* atlas, uint32_t number, kiln_sequence* sequence);
kiln_status kiln_find_sequence(const kiln_atlas* atlas, const char* name, uint32_t* number);
// Gives the number of the sprite that a sequence shows. Its frames repeat, so any tick will do.
kiln_status kiln_get_frame(const kiln_atlas* atlas, uint32_t sequence, uint32_t tick,
                           uint32_t* number);
// Stretches a sprite over a rectangle whose top left is at (0, 0). Its border keeps its size.
kiln_status kiln_nine_slice(const kiln_atlas* atlas, uint32_t number, float width, float height,
                            kiln_quad pieces[9]);

// ---- Sounds ----

// A frame is one sample for each channel.
typedef struct kiln_sound {
  // The frames as signed 16-bit numbers. For Vorbis it is the whole .ogg, for a decoder of yours.
  const void* data;
  size_t size;
  uint32_t is_vorbis;
  uint32_t rate;  // The frames in one second.
  uint32_t channel_count, frame_count;
  // After the frame before loop_end comes the frame loop_start. Both are 0 if it does not loop.
  uint32_t loop_start, loop_end;
} kiln_sound;

// Takes only a .wav or a .ogg that Kiln has built.
kiln_status kiln_view_sound(const void* bytes, size_t size, kiln_sound* sound);

#ifdef __cplusplus
}
#endif

#endif
