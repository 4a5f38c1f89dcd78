// level-builder SOURCE OUTPUT turns a level that is drawn in text into its width, its height and a
// byte for each tile. tiles.txt, beside the source, gives each letter its number.

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <string>

namespace {

// In the form that an editor can click. Kiln passes it on.
[[noreturn]] void fail(const std::string& path, std::size_t line, std::size_t column,
                       const char* cause) {
  std::cerr << path << ':' << line << ':' << column << ": error: " << cause << '\n';
  std::exit(1);
}

// Kiln knows of the source and of this program, but must be told of any other input.
void declareInput(const std::string& path) {
  const char* depfile = std::getenv("KILN_DEPFILE");
  if (depfile == nullptr) return;
  std::ofstream file(depfile);
  file << "level: ";
  for (const char c : path) file << (c == ' ' || c == '#' ? "\\" : c == '$' ? "$" : "") << c;
}

std::map<char, char> readTiles(const std::string& path) {
  declareInput(path);
  std::ifstream file(path);
  std::map<char, char> tiles;
  int number = 0;
  for (char letter = 0; file >> letter >> number;) tiles[letter] = static_cast<char>(number);
  return tiles;
}

}  // namespace

int main(int count, char** words) {
  if (count != 3) {
    std::cerr << "usage: level-builder SOURCE OUTPUT\n";
    return 2;
  }
  const std::string source = words[1];
  const auto tiles =
      readTiles(std::filesystem::path(source).replace_filename("tiles.txt").generic_string());

  std::ifstream file(source);
  std::string grid;
  std::size_t height = 0;
  for (std::string row; file >> row;) {
    if (++height > 255 || row.size() > 255) fail(source, height, 1, "a side has over 255 tiles");
    if (row.size() * (height - 1) != grid.size())
      fail(source, height, 1, "the rows differ in length");
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (!tiles.contains(row[column]))
        fail(source, height, column + 1, "tiles.txt has no such letter");
      grid += tiles.at(row[column]);
    }
  }
  if (grid.empty()) fail(source, 1, 1, "the level is empty");

  std::ofstream output(words[2], std::ios::binary);
  output << static_cast<char>(grid.size() / height) << static_cast<char>(height) << grid;
  return output.flush() ? 0 : 1;
}
