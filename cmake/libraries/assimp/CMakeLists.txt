# assimp with only the four importers that Kiln uses. Its own build wants draco, for glTF.
cmake_minimum_required(VERSION 3.25)
project(ASSIMP VERSION 5.2.5 LANGUAGES C CXX)

set(code ${SOURCE}/code)
file(GLOB sources ${code}/Common/*.cpp ${code}/CApi/CInterfaceIOWrapper.cpp ${code}/Material/*.cpp
     ${code}/AssetLib/FBX/*.cpp ${code}/AssetLib/Collada/*.cpp ${code}/AssetLib/Ply/*.cpp ${code}/AssetLib/STL/*.cpp
     ${code}/PostProcessing/ArmaturePopulate.cpp ${code}/PostProcessing/ConvertToLHProcess.cpp
     ${code}/PostProcessing/ProcessHelper.cpp ${code}/PostProcessing/ValidateDataStructure.cpp)
list(FILTER sources EXCLUDE REGEX "Export|Subdivision")
file(READ ${code}/Common/ImporterRegistry.cpp importers)
file(READ ${code}/Common/PostStepRegistry.cpp steps)
string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Za-z0-9_]+" left_out "${importers}${steps}")
# Without the armature step, aiBone would have another layout than its header says.
list(FILTER left_out EXCLUDE REGEX "_(FBX|COLLADA|PLY|STL|VALIDATEDS|ARMATUREPOPULATE|MAKELEFTHANDED|FLIPUVS|FLIPWINDINGORDER)_")

set(GIT_COMMIT_HASH 0)
set(ASSIMP_PACKAGE_VERSION 0)
configure_file(${SOURCE}/revision.h.in revision.h)
configure_file(${SOURCE}/include/assimp/config.h.in ${SOURCE}/include/assimp/config.h)

add_library(assimp SHARED ${sources} ${SOURCE}/minizip/unzip.c ${SOURCE}/minizip/ioapi.c)
target_include_directories(assimp PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${SOURCE} ${SOURCE}/include ${code}
  ${SOURCE}/minizip ${SOURCE}/contrib/pugixml/src ${SOURCE}/utf8cpp ${CMAKE_INSTALL_PREFIX}/include)
target_compile_definitions(assimp PRIVATE
  ${left_out} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB ASSIMP_BUILD_DLL_EXPORT)
target_compile_options(assimp PRIVATE -w -O1)
target_link_libraries(assimp PRIVATE z)
set_target_properties(assimp PROPERTIES SUFFIX -5.dll)

install(TARGETS assimp RUNTIME DESTINATION lib)
install(DIRECTORY ${SOURCE}/include/assimp DESTINATION include)
install(FILES ${SOURCE}/LICENSE DESTINATION lib RENAME assimp-licence.txt)
