// Meshes, effects, shaders, textures and materials.

#include "tour.h"

static void tour_morphs(const kiln_mesh* mesh) {
  const float weights[] = {0.25f, 0.5f};
  float* positions = array_of(mesh->vertex_count, 3 * sizeof(float));
  GIVES(KILN_SHORT_BUFFER,
        kiln_morph_vertices(mesh, weights, 2, positions, NULL, mesh->vertex_count - 1));
  OK(kiln_morph_vertices(mesh, weights, 2, positions, NULL, mesh->vertex_count));
  say("morphed"), say_floats(positions, 3),
      say_bytes(positions, mesh->vertex_count * 3 * sizeof(float));
  free(positions);
  kiln_morph_shape shape;
  kiln_morph_delta delta;
  for (uint32_t number = 0; number < mesh->morph_shape_count; ++number) {
    OK(kiln_get_morph_shape(mesh, number, weights, 2, &shape));
    OK(kiln_get_morph_delta(mesh, shape.first_delta, &delta));
    say("shape"), say_number(shape.share), say_number(shape.delta_count),
        say_floats(delta.position, 3);
  }
  REFUSED(kiln_get_morph_shape(mesh, mesh->morph_shape_count, weights, 2, &shape));
  REFUSED(kiln_get_morph_delta(mesh, mesh->morph_delta_count, &delta));
}

void tour_mesh(kiln_file* file) {
  size_t size, room;
  kiln_mesh mesh, decoded;
  OK(kiln_measure_mesh(file->bytes, file->size, TARGET, &size, &room));
  void *memory = array_of(size, 1), *scratch = array_of(room, 1);
  GIVES(size > 0 ? KILN_COMPRESSED : KILN_OK,
        kiln_view_mesh(file->bytes, file->size, TARGET, &mesh));
  if (size > 0)
    GIVES(KILN_SHORT_BUFFER, kiln_decode_mesh(file->bytes, file->size, TARGET, memory, size - 1,
                                              scratch, room, &decoded));
  OK(kiln_decode_mesh(file->bytes, file->size, TARGET, memory, size, scratch, room, &decoded));
  OK(kiln_open_mesh(file, TARGET, &mesh));
  require(memcmp(mesh.indices, decoded.indices, mesh.indices_size) == 0,
          "both ways of decoding agree");
  free(memory), free(scratch);

  say("mesh"), say_number(mesh.vertex_count), say_number(mesh.index_count),
      say_number(mesh.vertex_size), say_number(mesh.level_count);
  say("bounds"), say_floats(mesh.bounds.min, 3), say_floats(mesh.bounds.max, 3);
  say("stored"), say_floats(mesh.position_offset, 3), say_number(mesh.position_scale);
  say_bytes(mesh.indices, mesh.indices_size),
      say_bytes(mesh.vertices, (size_t)mesh.vertex_count * mesh.vertex_size);
  float value[4];
  for (uint32_t semantic = 0; semantic < KILN_SEMANTIC_COUNT; ++semantic) {
    const kiln_attribute it = mesh.attributes[semantic];
    GIVES(it.count > 0 ? KILN_OK : KILN_NOT_FOUND,
          kiln_get_vertex_value(&mesh, mesh.vertex_count - 1, semantic, value));
    if (it.count > 0)
      say("attribute"), say_number(semantic), say_number(it.offset), say_floats(value, 4);
  }
  REFUSED(kiln_get_vertex_value(&mesh, mesh.vertex_count, KILN_POSITION, value));
  kiln_submesh submesh;
  for (uint32_t number = 0; number < mesh.submesh_count; ++number) {
    OK(kiln_get_submesh(&mesh, mesh.level_count - 1, number, &submesh));
    say("submesh"), say_text(submesh.material), say_number(submesh.index_count),
        say_number(submesh.level_error);
  }
  REFUSED(kiln_get_submesh(&mesh, mesh.level_count, 0, &submesh));
  kiln_joint joint;
  for (uint32_t number = 0; !kiln_get_mesh_joint(&mesh, number, &joint); ++number)
    say("joint"), say_text(joint.name), say_number(joint.parent), say_floats(joint.rest.m, 16);
  tour_morphs(&mesh);
}

void tour_effect(kiln_file* file) {
  kiln_effect it;
  OK(kiln_view_effect(file->bytes, file->size, TARGET, &it));
  say("shaders"), say_text(it.vertex_shader), say_text(it.fragment_shader);
  say("state"), say_number(it.blends), say_number(it.color_blend.source),
      say_number(it.color_blend.target), say_number(it.cull);
  say_number(it.depth_test), say_number(it.depth_write), say_number(it.depth_compare),
      say_number(it.stencil_test);
}

void tour_shader(kiln_file* file) {
  kiln_shader shader;
  kiln_shader_variable variable;
  kiln_shader_resource resource;
  kiln_block_member member, same;
  OK(kiln_view_shader(file->bytes, file->size, TARGET, &shader));
  say("shader"), say_number(shader.stage), say_number(shader.language),
      say_bytes(shader.code, shader.code_size);
  for (uint32_t number = 0; !kiln_get_shader_input(&shader, number, &variable); ++number)
    say("input"), say_text(variable.name), say_number(variable.attribute),
        say_number(variable.type.rows);
  for (uint32_t number = 0; !kiln_get_shader_output(&shader, number, &variable); ++number)
    say("output"), say_text(variable.name);
  for (uint32_t number = 0, found; number < shader.resource_count; ++number) {
    OK(kiln_get_shader_resource(&shader, number, &resource));
    OK(kiln_find_shader_resource(&shader, resource.name, &found));
    require(found == number, "a resource is found by its name");
    say("resource"), say_text(resource.name), say_number(resource.kind), say_number(resource.size),
        say_number(resource.dimension);
    for (uint32_t at = 0; !kiln_get_block_member(&shader, number, at, &member); ++at) {
      OK(kiln_find_block_member(&shader, number, member.name, &same));
      say("member"), say_text(member.name), say_number(same.offset),
          say_number(member.type.columns);
    }
  }
  REFUSED(kiln_get_shader_resource(&shader, shader.resource_count, &resource));
}

void tour_texture(kiln_file* file) {
  kiln_texture it;
  kiln_texture_level level;
  OK(kiln_view_texture(file->bytes, file->size, &it));
  say("texture"), say_text(it.format_name), say_number(it.width), say_number(it.height),
      say_number(it.level_count), say_number(it.face_count);
  OK(kiln_get_texture_level(&it, it.face_count * it.layer_count - 1, it.level_count - 1, &level));
  say("last"), say_number(level.width),
      say_bytes(level.data, (size_t)level.row_size * level.row_count);
  REFUSED(kiln_get_texture_level(&it, it.face_count * it.layer_count, 0, &level));
  REFUSED(kiln_get_texture_level(&it, 0, it.level_count, &level));
}

void tour_material(kiln_file* file) {
  kiln_material it;
  kiln_material_block block;
  kiln_material_texture texture;
  OK(kiln_view_material(file->bytes, file->size, TARGET, &it));
  say("material"), say_text(it.effect), say_number(it.alpha_mode);
  for (uint32_t number = 0; !kiln_get_material_block(&it, number, &block); ++number)
    say("block"), say_text(block.name), say_bytes(block.bytes, block.size);
  for (uint32_t number = 0; !kiln_get_material_texture(&it, number, &texture); ++number)
    say("sampler"), say_text(texture.name), say_number(texture.wrap_u), say_number(texture.minify),
        say_floats(texture.uv_transform, 6);
}
