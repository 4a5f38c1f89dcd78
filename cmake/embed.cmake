# kiln_embed(TARGET FILE NAME) compiles a text file into the target as the constant
# `std::string_view kiln::pipeline::NAME`.
function(kiln_embed target file name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <string_view>
namespace kiln::pipeline {
extern const std::string_view @name@ = R"embedded(@text@)embedded";
}
]])
  target_sources(${target} PRIVATE ${source})
endfunction()
