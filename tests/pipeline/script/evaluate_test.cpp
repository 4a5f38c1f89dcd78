#include "pipeline/script/evaluate.hpp"

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/mesh/format/mesh_encoder.hpp"
#include "pipeline/builders/model/import/table/table_mesh.hpp"
#include "tests/support/cook.hpp"
#include "tests/support/lua_readers.hpp"
#include "tests/support/property.hpp"

namespace kiln::pipeline {
namespace {

std::string run(const std::string& text, const Files& files = {}) {
  return outcome(
      text, LuaReader::Fastest,
      [](const auto& document, Context&) { return show(document->root(), false); }, files);
}

std::string randomBlank(Choices& choices) {
  if (!choices.oneIn(4)) return "";
  return choices.among({" ", "\n", "\r\n", "\r", "\t\f\v", "-- } ' \n", "--\r", "--[[ } ]]",
                        "--[==[ ]] \n ]==]", "--[= \n", "---[[\n"});
}

std::string randomValue(Choices& choices, int depth) {
  const std::size_t kind = depth == 0 ? 3 : choices.below(depth < 6 ? 5 : 3);
  if (kind == 0) return choices.among({"", "-"}) + std::to_string(choices.below(5));
  if (kind == 1) {
    return choices.among({"", "-"}) + choices.among({"0", "1", "007", "123456789012345678"}) +
           choices.among({".", ".5", ".1234567890123456789", "e3", "E-08", ".25e+2", "e-320", ""});
  }
  if (kind == 2 && choices.oneIn(6)) {
    return choices.among({"nil", "0x10", "1e999", "9223372036854775808", "- 1", "1+1", "x", "[[a]]",
                          "'a\\n'", "1e", "1..2", ".", "-", "3f", "'a", "--[[", "truer", "(1)"});
  }
  if (kind == 2) return choices.among({"true", "false", "'a'", "\"é'--\"", "''", ".5", "-.5"});
  std::string text = "{" + randomBlank(choices);
  for (std::size_t left = choices.below(5); left > 0; --left) {
    if (choices.oneIn(3)) {
      text += choices.oneIn(12) ? choices.among({"end", "true", "[1]", "['a']"})
                                : choices.among({"a", "b", "_c", "d4", "e", "f", "G"});
      text += randomBlank(choices) + "=" + randomBlank(choices);
    }
    text += randomValue(choices, depth + 1) + randomBlank(choices);
    if (left > 1 || choices.oneIn(2)) text += choices.among({",", ";"}) + randomBlank(choices);
  }
  return text + "}";
}

std::string randomMeshText(Choices& choices) {
  const auto number = [&] {
    return choices.oneIn(12) ? choices.among({"'x'", "{}", "1e99", "2.5", "300", "-1"})
                             : std::to_string(choices.below(3));
  };
  std::string text = "return { vertices = {";
  for (int vertex = 0; vertex < 3; ++vertex) {
    Words fields{"z", "y", "x", "b", "g", "r"};
    std::swap(fields[0], fields[choices.below(6)]);
    if (choices.oneIn(6)) fields[choices.below(6)] = choices.among({"Red", "X", "odd", "position"});
    for (std::string& field : fields) field += '=' + number();
    text += "\n{" + join(fields, ", ") + "},";
  }
  return text + "}, indices = {{ w=" + number() + ", u=" + number() + ", v=" + number() + "}} }";
}

TEST(LiteralReader, AgreesWithTheVmInValuesAndErrors) {
  int literals = 0;
  int others = 0;
  EXPECT_EQ(checkProperty(3000, 150,
                          [&](Choices& choices) {
                            std::string text =
                                randomBlank(choices) + "return" + randomBlank(choices);
                            text += randomValue(choices, 0);
                            text += choices.among({"", "", ";", "\n", " -- end", ";;"});
                            if (choices.oneIn(5)) text.erase(choices.below(text.size()), 1);
                            ++(isLiteral(text) ? literals : others);
                            return disagreement(text, [](const auto& document, Context&) {
                              return show(document->root(), true);
                            });
                          }),
            "");
  EXPECT_GT(literals, 1000);
  EXPECT_GT(others, 500);
}

TEST(LiteralReader, RoundsDecimalsAsTheVmDoes) {
  EXPECT_EQ(checkProperty(200, 2000,
                          [](Choices& choices) {
                            std::string text = "return {";
                            while (!choices.usedUp()) {
                              std::string digits(1 + choices.below(18), '0');
                              for (char& digit : digits)
                                digit = static_cast<char>('9' - choices.below(10));
                              text += digits.insert(choices.below(digits.size() + 1), ".") + ",";
                            }
                            return disagreement(text + "}", [](const auto& document, Context&) {
                              return show(document->root(), false);
                            });
                          }),
            "");
}

TEST(LiteralReader, GivesTheSameMeshesAndMeshErrorsAsTheVm) {
  EXPECT_EQ(checkProperty(1000, 100,
                          [](Choices& choices) {
                            return disagreement(randomMeshText(choices), [](const auto& document,
                                                                            Context& context) {
                              const Mesh mesh = readTableMesh(document, {}, context).mesh;
                              return encodeClassicMesh(
                                  mesh, VertexLayout::packed(
                                            std::array{Semantic::Position, Semantic::Color}));
                            });
                          }),
            "");
}

TEST(LiteralReader, LeavesToTheVmWhatLuaItselfRefuses) {
  std::string wide;
  for (int depth = 0; depth < 6; ++depth) wide += '{' + join(Words(49, "1"), ",") + ',';
  EXPECT_THAT(run("return " + wide + "}}}}}}"), HasSubstr("too many registers"));
  EXPECT_THAT(run("return " + std::string(200'000, '{')), HasSubstr("nested levels"));
  EXPECT_EQ(run("return { -0, -0.0, 1.4e-08, }"), "{0,-0.0,1.4e-08}");
}

TEST(Evaluate, SyntaxErrorsHaveALineAndAColumn) {
  EXPECT_THAT(run("return {\r\n  a = { 1, 2 }\r\n  b = 3 }"),
              StartsWith("m/a:3:3: error: '}' expected (to close '{' at line 1) near 'b'"));
  EXPECT_THAT(run("return { 1, 2x3 }"), StartsWith("m/a:1:13: error: malformed number"));
  EXPECT_THAT(run(R"(return { "Meshes\plane" })"), HasSubstr(R"(write / or \\)"));
  EXPECT_THAT(run("{ \"a\": [1,\n 2 3] }"), StartsWith("m/a:2:4: error: "));
  EXPECT_THAT(run("[1, -Infinity]"), StartsWith("m/a:1:6: error: Infinity is not a finite"));
  EXPECT_THAT(run("{ a = 1 }"), HasSubstr("Lua needs `return`"));
  for (const char* pasted : {"return {\u00A01 }", "return { “a” }", "[1,\u00A02]", "[“a”]"})
    EXPECT_THAT(run(pasted), HasSubstr("a no-break space or a curly quote"));
  EXPECT_THAT(run(" \n"), StartsWith("m/a:1:1: error: the file is empty"));
  EXPECT_THAT(run("\xFF\xFEr"), HasSubstr("UTF-16"));
  EXPECT_EQ(run({"\xFF\xFE[\0\"\0\xE9\0\"\0]\0", 12}), run("[\"é\"]"));
  EXPECT_EQ(run({"\xFE\xFF\0[\0\"\0\xE9\0\"\0]", 12}), run("[\"é\"]"));
  EXPECT_THAT(run("local a = {}"), HasSubstr("returns nil, not a table"));
  EXPECT_THAT(run("local a = {} a[1] = a return a"), HasSubstr("limit of 100"));
}

TEST(Evaluate, JsonMayHaveAMarkCommentsAndTrailingCommas) {
  EXPECT_EQ(run("\xEF\xBB\xBF// made by hand\n{\"a\": [1, /* , ] */ 2.5, \",]\",], \"b\": null,}"),
            "{a={1,2.5,,]}}");
}

TEST(Evaluate, AFirstLineThatStartsWithAHashIsSkippedAsLuaDoes) {
  EXPECT_EQ(run("#!/usr/bin/lua\nreturn { 1 }"), "{1}");
  EXPECT_THAT(run("#!/usr/bin/lua\nerror('no')"), StartsWith("m/a:2:1: error: no"));
}

TEST(Sandbox, HasNoWayOut) {
  EXPECT_EQ(run("return { type(os), type(io), type(debug), type(package), type(string.dump) }"),
            "{nil,nil,nil,nil,nil}");
  EXPECT_THAT(run("\nreturn { os.time() }"),
              AllOf(StartsWith("m/a:2:10: error: "), HasSubstr("assets cannot use os")));
  EXPECT_THAT(run(R"(return { select(2, load("\27Lua", "x", "b")) })"), HasSubstr("binary chunk"));
  EXPECT_THAT(run("\x1BLuaT"), HasSubstr("binary chunk"));
  EXPECT_THAT(run("return dofile('b')", {{"b", "\x1BLuaT"}}), HasSubstr("binary chunk"));
  EXPECT_THAT(run("return { pcall(dofile, '../../b') }"), HasSubstr("leaves the roots"));
  EXPECT_THAT(run("return { loadfile('/b') }", {{"b", ""}}), HasSubstr("leaves the roots"));
  EXPECT_THAT(run("return { ('x'):rep((1 << 31) - 1) }"), HasSubstr("its limit is 2048 MiB"));
}

TEST(Sandbox, RequireLooksBelowTheRootsAndThenBesideTheCaller) {
  const Files files{{"engine/lib/x.lua", "count = (count or 0) + 1 return 'x'"},
                    {"m/near.lua", "\xEF\xBB\xBFreturn 'near'"},
                    {"loop.lua", "require 'loop'"},
                    {"bad.lua",
                     "local t\nreturn {\n  f = function() return t.x end,\n"
                     "  g = function() error('no', 2) end }"}};
  EXPECT_EQ(
      run("return { require 'lib.x', require 'lib/x.lua', require 'near', dofile '../m/near.lua' }",
          files),
      "{x,x,near,near}");
  EXPECT_EQ(run("require 'lib.x' require 'lib.x' return { count, (pcall(require, 'no')) }", files),
            "{1,false}");
  EXPECT_THAT(run("require 'no'"), AllOf(StartsWith("m/a:1:1: error: cannot find 'no.lua'"),
                                         HasSubstr("'.', 'engine'")));
  EXPECT_THAT(run("require 'loop'", files),
              StartsWith("loop.lua:1:1: error: 'loop' requires itself"));
  EXPECT_THAT(run("require('bad').f()", files),
              StartsWith("bad.lua:3:25: error: attempt to index"));
  EXPECT_EQ(run("\n require('bad').g()", files), "m/a:2:2: error: no\n");
}

TEST(Sandbox, PairsAndNextFollowOneOrder) {
  const std::string table =
      "local old, new = { 'old' }, { 'new' } local out = {}"
      "local t = { 1, 2, [new] = 8, b = 5, a = 4, [true] = 6, [old] = 7, [2.5] = 3 } ";
  EXPECT_EQ(run(table + "for _, v in pairs(t) do out[#out + 1] = v end return out"),
            "{1,2,3,4,5,6,7,8}");
  EXPECT_EQ(
      run(table + "for k, v in next, t do out[#out + 1] = v t[k] = nil next(t) end return out"),
      "{1,2,3,4,5,6,7,8}");
  EXPECT_EQ(run("local out = {} for k in pairs(setmetatable({}, { __pairs = function() "
                "return next, { z = 1 } end })) do out[1] = k end return out"),
            "{z}");
}

TEST(Sandbox, SortIsStableAndNothingShowsAnAddress) {
  EXPECT_EQ(run("local t = { 'bb', 'c', 'aa', 'a', 'ccc' } "
                "table.sort(t, function(a, b) return #a < #b end) return t"),
            "{c,a,bb,aa,ccc}");
  const std::string script =
      "math.randomseed() return { tostring({}), ('%s'):format(next), math.random(1 << 40) }";
  EXPECT_THAT(run(script), testing::MatchesRegex("\\{table: 0x0000[0-9a-f]{4},function: 0x0000.*"));
  EXPECT_EQ(run(script), run(script));
  EXPECT_THAT(run("return { ('%p'):format('') }"), HasSubstr("gives an address"));
  EXPECT_EQ(run("print('n', 1) return {}"), "{}m/a:1:1: note: n 1\n");
}

}  // namespace
}  // namespace kiln::pipeline
