// kiln-bench-load LUA_MESH NATIVE_MESH prints the seconds that four ways of loading a mesh take.

#include <algorithm>
#include <vector>

#include <fcntl.h>
#include <lua.hpp>
#include <unistd.h>

#include "bench/turns.hpp"
#include "kiln/file.hpp"
#include "kiln/kiln.h"
#include "kiln/mesh.hpp"

namespace {

// Lua is at its fastest with no library opened and with its garbage collector stopped.
std::size_t loadThroughLua(const char* path) {
  const std::unique_ptr<lua_State, void (*)(lua_State*)> owner(luaL_newstate(), lua_close);
  lua_State* state = owner.get();
  lua_gc(state, LUA_GCSTOP);
  if (luaL_dofile(state, path)) return 0;
  const auto readNumbers = [state](auto& numbers) {
    for (lua_Integer i = 1; lua_rawgeti(state, -1, i) != LUA_TNIL; ++i, lua_pop(state, 1)) {
      numbers.push_back(static_cast<std::decay_t<decltype(numbers[0])>>(lua_tonumber(state, -1)));
    }
    lua_pop(state, 2);
  };
  std::vector<float> positions;
  lua_getfield(state, -1, "vertices");
  for (lua_Integer i = 1; lua_rawgeti(state, -1, i) != LUA_TNIL; ++i, lua_pop(state, 1)) {
    lua_getfield(state, -1, "position");
    readNumbers(positions);
  }
  lua_pop(state, 2);
  std::vector<std::uint16_t> indices;
  lua_getfield(state, -1, "indices");
  readNumbers(indices);
  return std::min(positions.size(), indices.size());
}

std::size_t loadChecked(const char* path) {
  const auto mesh = kiln::load(path, kiln::viewMesh, kiln::Target::OpenGl);
  return mesh ? mesh->indexCount : 0;
}

std::size_t loadThroughC(const char* path) {
  kiln_file file;
  kiln_mesh mesh;
  if (kiln_read_file(path, &file) != KILN_OK) return 0;
  kiln_view_mesh(file.bytes, file.size, KILN_TARGET_OPENGL, &mesh);
  kiln_free_file(&file);
  return mesh.index_count;
}

std::size_t readBare(const char* path) {
  alignas(64) static std::array<char, 1 << 20> buffer;
  const int file = open(path, O_RDONLY);
  const ssize_t size = read(file, buffer.data(), buffer.size());
  close(file);
  return static_cast<std::size_t>(std::max<ssize_t>(size, 0));
}

}  // namespace

int main(int count, char** words) {
  if (count != 3) return 2;
  return bench::timeInTurns({{loadThroughLua, words[1], 3},
                             {loadChecked, words[2], 2000},
                             {readBare, words[2], 2000},
                             {loadThroughC, words[2], 2000}});
}
