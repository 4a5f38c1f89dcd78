# cmake -D ROOT=... -D VERSIONS=... -D OUTPUT=... -P identity.cmake
# writes the source file that defines kilnIdentity. When included, it only lists the sources.

function(kiln_identity_sources result root)
  set(patterns)
  foreach(folder cli cmake pipeline runtime)
    foreach(name *.cpp *.hpp *.lua *.cmake CMakeLists.txt)
      list(APPEND patterns ${root}/${folder}/${name})
    endforeach()
  endforeach()
  file(GLOB_RECURSE sources RELATIVE ${root} ${ARGN} ${patterns})
  list(SORT sources)
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  kiln_identity_sources(sources ${ROOT})
  set(summary "${VERSIONS}")
  foreach(source IN LISTS sources)
    file(READ ${ROOT}/${source} text)
    string(REPLACE "\r" "" text "${text}")  # A checkout may have either kind of line end.
    string(SHA256 hash "${text}")
    string(APPEND summary "\n${source} ${hash}")
  endforeach()
  string(SHA256 hash "${summary}")
  string(SUBSTRING ${hash} 0 16 hash)
  file(WRITE ${OUTPUT} "#include \"pipeline/engine/identity.hpp\"\n"
                       "const std::uint64_t kiln::pipeline::kilnIdentity = 0x${hash};\n")
endif()
