find_package(TinyGLTF CONFIG REQUIRED)
include_directories(${PROJECT_SOURCE_DIR})

add_executable(kiln-bench-load load.cpp)
target_link_libraries(kiln-bench-load PRIVATE kiln::runtime PkgConfig::Lua)
add_executable(kiln-bench-load-gltf load_gltf.cpp)
target_link_libraries(kiln-bench-load-gltf PRIVATE kiln::runtime TinyGLTF::TinyGLTF)
add_custom_target(kiln-bench DEPENDS kiln kiln-bench-load kiln-bench-load-gltf)
