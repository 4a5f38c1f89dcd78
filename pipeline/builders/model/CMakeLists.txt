# The plain Scene and Mesh, the importers, and the import job that meshes, materials and textures share.
find_package(FastFloat CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED GLOBAL)

# Linked statically, Draco gives only its decoder, and does not slow the start of the program.
find_path(DRACO_INCLUDE_DIR draco/compression/decode.h REQUIRED)
find_library(KILN_DRACO_LIBRARY NAMES libdraco.a draco REQUIRED)
file(SHA256 ${DRACO_INCLUDE_DIR}/draco/core/draco_version.h draco_VERSION)
kiln_identify(draco)

# assimp is loaded at run time, so only its headers and the number in its file's name are needed.
find_path(ASSIMP_INCLUDE_DIR assimp/scene.h REQUIRED)
set(KILN_ASSIMP_VERSION 5 CACHE STRING "The major version of the assimp whose headers are found")

kiln_add_builder(TYPE importType
  USES glm::glm
  LIBRARIES FastFloat::fast_float meshoptimizer::meshoptimizer ${KILN_DRACO_LIBRARY}
  SOURCES
    flatten.cpp
    geometry.cpp
    mesh_limits.cpp
    model_warnings.cpp
    normals_and_tangents.cpp
    piece.cpp
    scene.cpp
    scene_parts.cpp
    skeleton.cpp
    transform.cpp
    uv_plan.cpp
    import/assimp/assimp_reader.cpp
    import/assimp/assimp_scene.cpp
    import/gltf/gltf_accessor.cpp
    import/gltf/gltf_draco.cpp
    import/gltf/gltf_extensions.cpp
    import/gltf/gltf_file.cpp
    import/gltf/gltf_material.cpp
    import/gltf/gltf_mesh.cpp
    import/gltf/gltf_meshopt.cpp
    import/gltf/gltf_reader.cpp
    import/gltf/meshopt_version1.cpp
    import/importers.cpp
    import/obj/mtl_material.cpp
    import/obj/mtl_reader.cpp
    import/obj/obj_reader.cpp
    import/polygon.cpp
    import/side_files.cpp
    import/table/color_range.cpp
    import/table/index_reader.cpp
    import/table/mesh_spellings.cpp
    import/table/structure_reader.cpp
    import/table/table_mesh.cpp
    import/table/table_settings.cpp
    import/table/vertex_parser.cpp
    import/table/vertex_reader.cpp)
target_include_directories(kiln_model SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR} ${DRACO_INCLUDE_DIR})
set_source_files_properties(import/assimp/assimp_scene.cpp PROPERTIES COMPILE_DEFINITIONS KILN_ASSIMP_VERSION=${KILN_ASSIMP_VERSION})
