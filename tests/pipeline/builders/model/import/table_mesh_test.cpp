#include "tests/support/cook.hpp"

namespace kiln::pipeline {
namespace {

std::string mesh(const std::string& vertices, const std::string& rest = "indices = {0,1,2}") {
  return "return { vertices = { " + vertices + " }, " + rest + " }";
}

// Three of the same vertex.
std::string meshOf(const std::string& vertex) { return mesh(vertex + "," + vertex + "," + vertex); }

const std::string corners = "{0,0,0}, {1,0,0}, {0,1,0}";

// The bytes of the first vertex, or the messages if there are any.
std::string firstVertex(const std::string& text, const std::string& attributes,
                        Words settings = {}) {
  settings.insert(settings.end(), {"format=classic", "attributes=" + attributes});
  const Cooked cooked = cook("mesh", text, settings);
  return cooked.messages.empty() ? cooked.bytes.substr(10, (cooked.bytes.size() - 10) / 3)
                                 : cooked.messages;
}

TEST(TableMesh, EverySpellingOfTheListsGivesTheSameFile) {
  Words forms{mesh("0,0,0, 1,0,0, 0,1,0"),
              mesh("{ position = {0,0,0}, color = {} }, { x=1, y=0, z=0 }, { Position = { z=0, "
                   "y=1, x=0 } }"),
              mesh("{ vertex_position = {-0,0,0,} }, --[[ two ]] {1e0,0,0}, {0,1.,0},"),
              mesh(corners, "indices = { {0,1,2} }"),
              mesh(corners, "indices = { { w=2, u=0, v=1 } }"),
              mesh(corners, "triangles = { { name = 'top', vertices = {0,1,2} } }"),
              mesh(corners,
                   "indices = {0,1.0,4/2}, vertexCount = 3, indice_data_count = 3, "
                   "triangle_count = 1, vertex_count_per_triangle = 9, version = 2, name = 'x'"),
              R"({ "vertexPositionData": [[0,0,0],[1,0,0],[0,1,0]], "indexData": [0,1,2] })",
              "\xEF\xBB\xBFlocal m = {}\r\nm.vertices = {" + corners +
                  "}\r\nm.indices = {0,1,2}\r\nreturn m"};
  for (const char* key :
       {"vertexData", "VertexBuffer", "VerArray", "vertex", "verticies", "positions"}) {
    forms.push_back("return { indices = {0,1,2}, " + (key + (" = {" + corners)) + "} }");
  }
  for (const char* key :
       {"index", "IndexBuffer", "indice_data", "elements", "triangles", "Faces"}) {
    forms.push_back(mesh(corners, key + std::string(" = {0,1,2}")));
  }
  const std::string expected =
      packed<std::uint16_t>({3, 0, 1, 2, 3}) + packed<float>({0, 0, 0, 1, 0, 0, 0, 1, 0});
  for (const std::string& form : forms) {
    const Cooked cooked = cook("mesh", form, {"format=classic"});
    EXPECT_EQ(cooked.messages + cooked.bytes, expected) << form;
  }
  EXPECT_EQ(
      cook("mesh", mesh(corners, "indices = {1,2,3}"), {"format=classic", "index_base=1"}).bytes,
      expected);
}

TEST(TableMesh, EverySpellingOfAVertexGivesTheSameBytes) {
  const std::string all = "position,color,normal,uv,tangent";
  const std::string expected = packed<float>({1, 2, 3}) + "\xFF\x80\x01\xFF" +
                               packed<float>({0, 0, 1, 0.25, 0.75, 1, 0, 0, -1});
  for (const char* vertex :
       {"{ position={1,2,3}, color={1,.5,.003}, normal={0,0,1}, uv={.25,.75}, tangent={1,0,0,-1} }",
        "{ x=1, y=2, z=3, r=1, g=.5, b=.003, a=1, u=.25, v=.75, nx=0, ny=0, nz=1, tx=1, ty=0, "
        "tz=0, btx=0, bty=-1, btz=0 }",
        "{ position={x=1,y=2,z=3}, Color={Red=1,Blue=.003,Green=.5,Alpha=1}, "
        "normal={nx=0,ny=0,nz=1},"
        "TexCoord={.25,.75,9}, Tangent={tx=1,ty=0,tz=0}, Bitangent={btx=0,bty=-1,btz=0} }",
        "{ 1,2,3, vertex_color={255,128,1}, normal={x=0,y=0,z=1}, texcoord={u=.25,v=.75}, "
        "tangent={1,0,0}, bitangent={0,-2,0} }"}) {
    EXPECT_EQ(firstVertex(meshOf(vertex), all), expected) << vertex;
  }
  const Words layout{"layout=position,skip,rgb,normal,uv,tangent,bitangent"};
  const std::string numbers = "1,2,3, 99, 1,.5,.003, 0,0,1, .25,.75, 1,0,0, 0,-1,0";
  EXPECT_EQ(firstVertex(meshOf('{' + numbers + '}'), all, layout), expected);
  EXPECT_EQ(firstVertex(meshOf(numbers), all, layout), expected);
}

TEST(TableMesh, ColoursComeFromRowsAndParallelLists) {
  const std::string expected = packed<float>({0, 0, 0}) + "\x33\x66\x99\xFF";
  EXPECT_EQ(firstVertex(meshOf("{0,0,0,.2,.4,.6,1}"), "position,color"), expected);
  EXPECT_EQ(firstVertex(meshOf("{0,0,0,.2,.4,.6}"), "position,color", {"layout=position,color"}),
            expected);
  EXPECT_EQ(firstVertex(
                mesh(corners, "ind = {0,1,2}, vertexColorData = { {.2,.4,.6}, {0,0,0}, {0,0,0} }"),
                "position,color"),
            expected);
}

TEST(TableMesh, ColourRangeIsTakenFromAllColoursOrFromTheSetting) {
  const auto color = [](const std::string& numbers, const Words& settings = {}) {
    return firstVertex(meshOf("{0,0,0, color={" + numbers + "}}"), "color,position", settings)
        .substr(0, 4);
  };
  EXPECT_EQ(color("1,1,1,1"), "\xFF\xFF\xFF\xFF");
  EXPECT_EQ(color("1,1,1,2"), "\x01\x01\x01\x02");
  EXPECT_EQ(color("1,1,1", {"color_range=255"}), "\x01\x01\x01\xFF");
  const Cooked stray = cook("mesh", meshOf("{0,0,0, color={1.1976,.5,1}}"),
                            {"format=classic", "attributes=color,position"});
  EXPECT_EQ(stray.bytes.substr(10, 4), "\xFF\x80\xFF\xFF");
  EXPECT_THAT(stray.messages, StartsWith("a:1:38: warning: vertices[1].color[1] is 1.1976, and is "
                                         "clamped to the range 0 to 1 (like 2 more)"));
}

TEST(TableMesh, WhatIsLeftOutOrMadeUpGetsOneWarning) {
  const auto warnings = [](const std::string& text) {
    const Cooked cooked = cook("mesh", text);
    EXPECT_EQ(cooked.record.diagnostics.size(), 1U) << cooked.messages;
    EXPECT_THAT(cooked.bytes, Not(IsEmpty()));
    return cooked.messages;
  };
  EXPECT_THAT(warnings(mesh(corners, "indices = {0,1,2}, materials = {1}, animation = {1}")),
              HasSubstr("left out: animation, materials"));
  EXPECT_THAT(warnings(meshOf("{0,0,0, smooth={0,0,1}}")), HasSubstr("left out: smooth"));
  EXPECT_THAT(warnings(mesh("{0,0,0}, {0,0,0,1,0,0,1}, {0,0,0}")),
              HasSubstr("2 of 3 vertices have no colour"));
}

TEST(TableMesh, BadInputNamesThePlaceTheValueAndTheLimit) {
  const std::pair<std::string, const char*> cases[] = {
      {mesh(corners, "\nindices = {0,1,\n  7}"),
       "a:3:3: error: indices[3] is 7, which is out of range: the mesh has 3 vertices, numbered 0 "
       "to 2"},
      {mesh(corners, "indices = {1,2,3}"), "set index_base = 1"},
      {mesh(corners, "indices = {0,1,-1}"), "is -1, which is out of range"},
      {mesh(corners, "\nindices = {0,1.5,2}"),
       "a:2:14: error: indices[2] is 1.5, which is not a whole"},
      {mesh(corners, "indices = {0,1,0/0}"), "is nan, which is not a whole"},
      {mesh(corners, "indices = {0,1,2,0}"), "has 4 indices, which is not a multiple of 3"},
      {mesh(corners, "indices = {{0,1,2,0}}"), "has 4 indices, and a triangle needs 3"},
      {mesh(corners, "indices = {[0]=0,1,2}"), "has the key [0]"},
      {mesh(corners, "indices = {}"), "indices is empty"},
      {mesh(corners, "tirangles = {0,1,2}"), "no list of indices, only: tirangles"},
      {mesh(corners, "indices = {0,1,2}, faces = {0,1,2}"), "both lists of the same thing"},
      {mesh(corners, "indices = {0,1,2},\nvertexCount = 4"),
       "a:2:15: error: vertexCount is 4, but the number of vertices in 'vertices' is 3"},
      {mesh(corners, "indices = {0,1,2}, vertexColorData = {{1,1,1}}"),
       "has 1 item, but there are 3"},
      {meshOf("\n{0,1/0,0}"), "a:2:4: error: vertices[1][2] is inf, which is not a finite"},
      {meshOf("{0,1e39,0}"), "is 1e+39, which is not a finite 32-bit number"},
      {meshOf("{position={0,nan,0}}"), "position[2] is nil"},
      {meshOf("{0,'1',0}"), "is \"1\", but must be a number"},
      {meshOf("{x=0,y=0}"), "has no z for its position"},
      {meshOf("{position={0,0,0,1}}"), "has 4 numbers, and the limit is 3"},
      {meshOf("{0,0,0,x=1}"), "position a second time"},
      {meshOf("{0,0,0,0,0}"), "the setting layout"},
      {meshOf("0,0,0,1,1,1"), "has 18 bare numbers, but the indices reach only 3 vertices"},
      {mesh("{0,0,0}, {0,0,0,uv={0,0}}, {0,0,0}"),
       "vertices[1] has no uv, but vertices[2] has one"},
      {"{\"vertices\": [[0,0,0]],\n \"indices\": [0, 0, 4]}", "a:2:20: error: indices[2] is 4"},
      {"local list = {\n  0, 0, 9 }\nreturn { vertices = {{0,0,0}}, indices = list }",
       "a:2:9: error"},
      {"local list = {} for i = 1, 3 do list[i] = i * 5 end\nreturn { vertices = {{0,0,0}}, "
       "indices = list }",
       "a:2:42: error: indices[1] is 5"}};
  for (const auto& [text, message] : cases) {
    const Cooked cooked = cook("mesh", text);
    EXPECT_THAT(cooked.messages, AllOf(HasSubstr(message), HasSubstr("\n  "))) << text;
    EXPECT_EQ(cooked.bytes, "");
  }
}

}  // namespace
}  // namespace kiln::pipeline
