find_package(TinyGLTF CONFIG REQUIRED)
include_directories(${PROJECT_SOURCE_DIR})

add_executable(kiln-bench-load load.cpp)
target_link_libraries(kiln-bench-load PRIVATE kiln::runtime PkgConfig::Lua)
add_executable(kiln-bench-load-gltf load_gltf.cpp)
target_link_libraries(kiln-bench-load-gltf PRIVATE kiln::runtime TinyGLTF::TinyGLTF)
add_executable(kiln-bench-load-pack load_pack.cpp)
target_link_libraries(kiln-bench-load-pack PRIVATE kiln::runtime)
add_executable(kiln-bench-pose pose.cpp)
target_link_libraries(kiln-bench-pose PRIVATE kiln::runtime glm::glm TinyGLTF::TinyGLTF)
add_custom_target(kiln-bench
  DEPENDS kiln kiln-sample kiln-bench-load kiln-bench-load-gltf kiln-bench-load-pack kiln-bench-pose)
