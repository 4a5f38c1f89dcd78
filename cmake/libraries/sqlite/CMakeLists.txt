cmake_minimum_required(VERSION 3.25)
project(sqlite C)

add_library(sqlite3 STATIC ${SOURCE}/sqlite3.c)
target_compile_definitions(sqlite3 PRIVATE SQLITE_OMIT_LOAD_EXTENSION)

install(TARGETS sqlite3)
install(FILES ${SOURCE}/sqlite3.h TYPE INCLUDE)
