# Builds for 64-bit Arm Linux with Debian's cross compiler. The programs are static, so that qemu runs them as they are.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

set(KILN_LIBRARY_PLATFORM aarch64)
include(${CMAKE_CURRENT_LIST_DIR}/cross_libraries.cmake)
