# The plain Scene and Mesh, the importers, and the import job that meshes, materials and textures share.
find_package(FastFloat CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED GLOBAL)
find_package(pugixml CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

# Linked statically, Draco gives only its decoder, and does not slow the start of the program.
find_path(DRACO_INCLUDE_DIR draco/compression/decode.h REQUIRED)
find_library(KILN_DRACO_LIBRARY NAMES libdraco.a draco REQUIRED)
file(SHA256 ${DRACO_INCLUDE_DIR}/draco/core/draco_version.h draco_VERSION)
kiln_identify(draco)


kiln_add_builder(TYPE importType
  USES glm::glm
  LIBRARIES FastFloat::fast_float meshoptimizer::meshoptimizer pugixml::pugixml ZLIB::ZLIB ${KILN_DRACO_LIBRARY}
  SOURCES
    animation.cpp
    attachments.cpp
    decomposition.cpp
    geometry.cpp
    mesh_limits.cpp
    model_warnings.cpp
    node_choice.cpp
    scene.cpp
    scene_parts.cpp
    transform.cpp
    flatten/flatten.cpp
    flatten/morphs.cpp
    flatten/piece.cpp
    flatten/skeleton.cpp
    flatten/uv_plan.cpp
    import/baking.cpp
    import/collada/collada_animation.cpp
    import/collada/collada_attachments.cpp
    import/collada/collada_controller.cpp
    import/collada/collada_file.cpp
    import/collada/collada_material.cpp
    import/collada/collada_mesh.cpp
    import/collada/collada_reader.cpp
    import/collada/collada_transform.cpp
    import/conversions.cpp
    import/fbx/fbx_animation.cpp
    import/fbx/fbx_attachments.cpp
    import/fbx/fbx_binary.cpp
    import/fbx/fbx_curves.cpp
    import/fbx/fbx_document.cpp
    import/fbx/fbx_material.cpp
    import/fbx/fbx_mesh.cpp
    import/fbx/fbx_nodes.cpp
    import/fbx/fbx_reader.cpp
    import/fbx/fbx_shading.cpp
    import/fbx/fbx_text.cpp
    import/fbx/fbx_transform.cpp
    import/gltf/gltf_accessor.cpp
    import/gltf/gltf_animation.cpp
    import/gltf/gltf_attachments.cpp
    import/gltf/gltf_draco.cpp
    import/gltf/gltf_extensions.cpp
    import/gltf/gltf_file.cpp
    import/gltf/gltf_material.cpp
    import/gltf/gltf_mesh.cpp
    import/gltf/gltf_meshopt.cpp
    import/gltf/gltf_reader.cpp
    import/gltf/meshopt_version1.cpp
    import/importers.cpp
    import/line_words.cpp
    import/obj/mtl_material.cpp
    import/obj/mtl_reader.cpp
    import/obj/obj_objects.cpp
    import/obj/obj_reader.cpp
    import/ply/ply_file.cpp
    import/ply/ply_reader.cpp
    import/polygon.cpp
    import/side_files.cpp
    import/stl/stl_reader.cpp
    import/table/color_range.cpp
    import/table/index_reader.cpp
    import/table/mesh_spellings.cpp
    import/table/structure_reader.cpp
    import/table/table_mesh.cpp
    import/table/table_settings.cpp
    import/table/vertex_parser.cpp
    import/table/vertex_reader.cpp
    normals/normals.cpp
    normals/tangents.cpp)
target_include_directories(kiln_model SYSTEM PRIVATE ${DRACO_INCLUDE_DIR})
