// Models, their clips and their poses.

#include "tour.h"

static kiln_pose pose_for(const kiln_model* model) {
  const kiln_pose pose = {array_of(model->node_count, sizeof(kiln_transform)), model->node_count,
                          array_of(model->morph_weight_count, sizeof(float)),
                          model->morph_weight_count};
  return pose;
}

static void say_pose(const kiln_model* model, const kiln_pose* pose) {
  kiln_matrix* matrices = array_of(model->node_count, sizeof(kiln_matrix));
  GIVES(KILN_SHORT_BUFFER, kiln_make_node_matrices(model, pose, matrices, model->node_count - 1));
  OK(kiln_make_node_matrices(model, pose, matrices, model->node_count));
  say_floats(matrices[model->node_count - 1].m, 16);
  say_bytes(matrices, model->node_count * sizeof(kiln_matrix));
  say_floats(pose->morph_weights, model->morph_weight_count);
  kiln_node node;
  for (uint32_t number = 0; !kiln_get_node(model, number, &node); ++number) {
    if (node.joint_count == 0) continue;
    kiln_matrix* skin = array_of(node.joint_count, sizeof(kiln_matrix));
    GIVES(KILN_SHORT_BUFFER, kiln_make_skin_matrices(model, number, matrices, model->node_count,
                                                     skin, node.joint_count - 1));
    OK(kiln_make_skin_matrices(model, number, matrices, model->node_count, skin, node.joint_count));
    say_bytes(skin, node.joint_count * sizeof(kiln_matrix));
    free(skin);
  }
  free(matrices);
}

static void tour_clip(const kiln_model* model, const kiln_model_clip* listed) {
  kiln_file file = read_packed(listed->path);
  kiln_clip clip;
  OK(kiln_view_clip(file.bytes, file.size, TARGET, &clip));
  OK(kiln_check_clip(model, &clip));
  kiln_pose pose = pose_for(model), other = pose_for(model), small = pose;
  --small.transform_count;
  GIVES(KILN_SHORT_BUFFER, kiln_sample_clip(model, &clip, 0, &small));
  float* mask = array_of(model->node_count, sizeof(float));
  OK(kiln_make_mask(model, model->node_count / 4, mask, model->node_count));
  GIVES(KILN_SHORT_BUFFER, kiln_blend_pose(model, &pose, &other, 1, mask, model->node_count - 1));
  for (int step = 0; step < 40; ++step) {
    const float time = (float)step / 32;
    OK(kiln_sample_clip(model, &clip, time, &pose));
    say("pose"), say_text(clip.name), say_number(time), say_pose(model, &pose);
    OK(kiln_make_rest_pose(model, &other));
    OK(kiln_overlay_clip(model, &clip, 2 * time, &other));
    OK(kiln_blend_pose(model, &pose, &other, 0.375f, mask, model->node_count));
    OK(kiln_add_pose(model, &pose, &other, 0.25f, NULL, 0));
    say("mixed"), say_pose(model, &pose);
  }
  kiln_clip_event event;
  for (uint32_t number = 0; !kiln_get_clip_event(&clip, number, 0, 0.5f, &event); ++number)
    say("event"), say_text(event.name), say_number(event.time), say_number(event.is_passed);
  kiln_root_motion motion;
  OK(kiln_get_root_motion(&clip, 0, clip.duration, &motion));
  // It uses sin and cos, whose last bits are the C library's.
  say("motion"), say_text(clip.name), say_number((int)(1000 * motion.z + 0.5f)),
      say_number((int)(1000 * motion.turn + 0.5f));
  free(mask), free(pose.transforms), free(pose.morph_weights), free(other.transforms),
      free(other.morph_weights);
  kiln_free_file(&file);
}

static void tour_nodes(const kiln_model* model) {
  kiln_node node;
  kiln_skin_joint joint;
  kiln_morph_weight weight;
  for (uint32_t number = 0, found; !kiln_get_node(model, number, &node); ++number) {
    OK(kiln_find_node(model, node.name, &found));
    require(found <= number, "a node is found by its name");
    say("node"), say_text(node.name), say_number(node.parent), say_text(node.mesh_path),
        say_floats(node.rest.translation, 3);
    for (uint32_t at = 0; !kiln_get_skin_joint(model, number, at, &joint); ++at)
      say("joint"), say_number(joint.node), say_floats(joint.inverse_bind.m, 16);
    for (uint32_t at = 0; at < node.morph_weight_count; ++at) {
      OK(kiln_get_morph_weight(model, node.first_morph_weight + at, &weight));
      OK(kiln_find_morph_weight(model, number, weight.name, &found));
      say("weight"), say_text(weight.name), say_number(found);
    }
    GIVES(KILN_NOT_FOUND, kiln_find_morph_weight(model, number, "none", &found));
  }
}

void tour_model(kiln_file* file) {
  kiln_model model;
  kiln_camera camera;
  kiln_light light;
  kiln_property property, same;
  kiln_model_clip clip, found;
  OK(kiln_view_model(file->bytes, file->size, TARGET, &model));
  tour_nodes(&model);
  for (uint32_t number = 0; !kiln_get_camera(&model, number, &camera); ++number)
    say("camera"), say_number(camera.node), say_number(camera.field_of_view),
        say_number(camera.near_plane), say_number(camera.far_plane);
  for (uint32_t number = 0; !kiln_get_light(&model, number, &light); ++number)
    say("light"), say_number(light.type), say_floats(light.color, 3), say_number(light.intensity);
  for (uint32_t number = 0; !kiln_get_property(&model, number, &property); ++number) {
    OK(kiln_find_property(&model, property.node, property.name, &same));
    say("property"), say_text(property.name), say_number(same.type), say_text(property.text),
        say_number(property.number);
  }
  for (uint32_t number = 0; !kiln_get_model_clip(&model, number, &clip); ++number) {
    OK(kiln_find_model_clip(&model, clip.name, &found));
    tour_clip(&model, &found);
  }
}
