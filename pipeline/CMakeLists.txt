include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt CONFIG REQUIRED GLOBAL)
find_package(nlohmann_json CONFIG REQUIRED)

add_subdirectory(base)
add_subdirectory(script)
add_subdirectory(builders)
add_subdirectory(engine)
