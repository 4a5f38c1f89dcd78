add_executable(kiln-bench-load load.cpp)
target_link_libraries(kiln-bench-load PRIVATE kiln::runtime PkgConfig::Lua)
