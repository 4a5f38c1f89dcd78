#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "tests/support/kept_files.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/property.hpp"

namespace kiln::pipeline {
namespace {

struct Collada {
  std::string node;
  std::string asset;
  std::string points = "0 0 0 1 0 0 0 1 0";
  std::string faces = "<p>0 1 2</p>";
  std::string effect = "<technique><lambert/></technique>";

  std::string text() const {
    return fmt::format(
        R"(<COLLADA><asset>{}</asset><library_images><image id="i"><init_from>file://my%20image.png</init_from></image></library_images>
        <library_effects><effect id="e"><profile_COMMON>{}</profile_COMMON></effect></library_effects>
        <library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
        <library_geometries><geometry id="g"><mesh><source id="p"><float_array>{}</float_array>
          <technique_common><accessor count="{}" stride="3"/></technique_common></source>
          <vertices><input semantic="POSITION" source="#p"/></vertices>
          <polygons material="m"><input semantic="VERTEX" offset="0"/>{}</polygons></mesh></geometry></library_geometries>
        <library_visual_scenes><visual_scene><node id="n">{}<instance_geometry url="#g"/></node></visual_scene></library_visual_scenes></COLLADA>)",
        asset, effect, points, split(trim(points), ' ').size() / 3, faces, node);
  }
  std::vector<Vector4> corners(Words settings = {}) const {
    settings.emplace_back("optimize=false");
    return CookedMesh(cookModel(".dae", text(), settings)).corners(Semantic::Position);
  }
  ModelMaterial material() const { return importModel(".dae", text()).materials.at(0); }
};

TEST(Collada, ItsUnitAndAxisApplyUnlessASettingReplacesThem) {
  const Collada file{.asset = R"(<unit meter="0,5"/><up_axis>Z_UP</up_axis>)"};
  EXPECT_THAT(file.corners(), areAt({{}, {0.5, 0, 0}, {0, 0, -0.5}}));
  EXPECT_THAT(file.corners({"scale=2", "up_axis=y"}), areAt({{}, {2, 0, 0}, {0, 2, 0}}));
}

TEST(Collada, ANodesStepsApplyFromTheLast) {
  EXPECT_THAT(Collada{"<translate>0 0 1</translate><rotate>0 0 1 90</rotate><scale>2 1 1</scale>"}
                  .corners(),
              areAt({{0, 0, 1}, {0, 2, 1}, {-1, 0, 1}}));
  EXPECT_THAT(Collada{"<matrix>1 0 0 5 0 1 0 0 0 0 1 0 0 0 0 1</matrix>"}.corners()[0],
              isNear({5}));
  EXPECT_THAT(Collada{"<skew>45 0 1 0 1 0 0</skew>"}.corners()[2], isNear({1, 1}));
}

// Collada puts a skinned vertex at joint * inverse bind matrix * bind shape * vertex.
TEST(Collada, AFlattenedSkinGoesThroughItsBindShapeAndItsJoint) {
  std::string text = Collada{.node = "<translate>0 2 0</translate>"}.text();
  text.insert(text.find("<library_visual_scenes>"), R"(<library_controllers><controller id="c">
    <skin source="#g"><bind_shape_matrix>100 0 0 0 0 100 0 0 0 0 100 300 0 0 0 1</bind_shape_matrix>
    <source id="j"><IDREF_array>n</IDREF_array></source>
    <source id="b"><float_array>0.01 0 0 0 0 0.01 0 -2 0 0 0.01 0 0 0 0 1</float_array>
      <technique_common><accessor count="1" stride="16"/></technique_common></source>
    <source id="w"><float_array>1</float_array><technique_common><accessor count="1"/></technique_common></source>
    <joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#b"/></joints>
    <vertex_weights><input semantic="JOINT" source="#j" offset="0"/><input semantic="WEIGHT" source="#w" offset="1"/>
      <vcount>1 1 1</vcount><v>0 0 0 0 0 0</v></vertex_weights></skin></controller></library_controllers>)");
  const std::string_view instance = R"(<instance_geometry url="#g"/>)";
  text.replace(text.find(instance), instance.size(), R"(<instance_controller url="#c"/>)");
  EXPECT_THAT(CookedMesh(cookModel(".dae", text, {"optimize=false"})).corners(Semantic::Position),
              areAt({{0, 0, 3}, {1, 0, 3}, {0, 1, 3}}));
}

// Triangles that all face one way and add up to the face's area cannot overlap or cover a hole.
TEST(Collada, AFaceWithHolesIsCoveredExactly) {
  EXPECT_EQ("", checkProperty(200, 40, [](Choices& choices) -> std::string {
              Collada file{.points = "0 0 0 13 0 0 13 13 0 0 13 0", .faces = "<ph><p>0 1 2 3</p>"};
              std::size_t area = 169;
              for (std::size_t cell = 0, first = 4; cell < 16; ++cell) {
                if (!choices.oneIn(2)) continue;
                const std::size_t left = 1 + cell % 4 * 3;
                const std::size_t bottom = 1 + cell / 4 * 3;
                const std::size_t width = 1 + choices.below(2);
                const std::size_t height = 1 + choices.below(2);
                file.points += fmt::format(" {0} {1} 0 {2} {1} 0 {2} {3} 0 {0} {3} 0", left, bottom,
                                           left + width, bottom + height);
                file.faces += fmt::format(fmt::runtime(choices.oneIn(2) ? "<h>{0} {1} {2} {3}</h>"
                                                                        : "<h>{2} {1} {0} {3}</h>"),
                                          first, first + 1, first + 2, first + 3);
                first += 4;
                area -= width * height;
              }
              file.faces += "</ph>";
              const std::vector corners = file.corners();
              double sum = 0;
              for (std::size_t at = 0; at < corners.size(); at += 3)
                sum += std::abs(glm::cross(pointOf(corners[at + 1]) - pointOf(corners[at]),
                                           pointOf(corners[at + 2]) - pointOf(corners[at]))
                                    .z) /
                       2;
              return sum == static_cast<double>(area) ? "" : file.points + file.faces;
            }));
}

TEST(Collada, ASamplerHasItsImageAndItsWrapModes) {
  const ModelImage image =
      Collada{.effect = R"(<newparam sid="f"><surface><init_from>i</init_from></surface></newparam>
    <newparam sid="s"><sampler2D><source>f</source><wrap_s>CLAMP</wrap_s><wrap_t>MIRROR</wrap_t><magfilter>NEAREST</magfilter></sampler2D></newparam>
    <technique><phong><diffuse><texture texture="s"/></diffuse></phong></technique>)"}
          .material()
          .image(ImageRole::BaseColor);
  EXPECT_EQ(image.name.path, "my image.png");
  EXPECT_EQ(image.sampling, (Sampling{Wrap::Clamp, Wrap::Mirror, Filter::Nearest}));
}

TEST(Collada, EmbeddedImagesOfTwoLibrariesStayApart) {
  std::string text =
      Collada{
          .effect =
              R"(<technique><phong><diffuse><texture texture="a"/></diffuse><emission><texture texture="b"/></emission></phong></technique>)"}
          .text();
  text.insert(text.find("<library_effects>"),
              R"(<library_images><image id="a"><data>41</data></image></library_images>
                                                 <library_images><image id="b"><data>42</data></image></library_images>)");
  const Scene scene = importModel(".dae", text);
  const auto bytesOf = [&](ImageRole role) {
    return std::string(scene.images.at(scene.materials[0].image(role).name.embedded.value()).bytes);
  };
  EXPECT_EQ(bytesOf(ImageRole::BaseColor) + bytesOf(ImageRole::Emissive), "AB");
}

TEST(Collada, ALinkedCopyFromBlenderTakesTheMaterialThatItBinds) {
  std::string text = Collada().text();
  text.insert(text.find("</library_materials>"),
              R"(<material id="own"><instance_effect url="#e"/></material>)");
  text.replace(text.find("/></node>"), 2, R"(><bind_material><technique_common>
    <instance_material symbol="own" target="#own"/></technique_common></bind_material></instance_geometry>)");
  EXPECT_EQ(CookedMesh(cookModel(".dae", text)).submesh(0).name, "own");
}

TEST(Collada, OpacityFollowsItsMode) {
  const auto opacityOf = [](const char* mode, const char* color, const char* factor) {
    return Collada{.effect = fmt::format(
                       R"(<technique><blinn><transparent opaque="{}"><color>{}</color></transparent>
      <transparency><float>{}</float></transparency></blinn></technique>)",
                       mode, color, factor)}
        .material()
        .baseColor[3];
  };
  EXPECT_FLOAT_EQ(opacityOf("A_ONE", "0 0 0 0.5", "0.5"), 0.25);
  EXPECT_FLOAT_EQ(opacityOf("RGB_ZERO", "1 1 1 1", "0.25"), 0.75);
  EXPECT_FLOAT_EQ(opacityOf("A_ONE", "1 1 1 1", "0"), 1);
}

TEST(Collada, FaultsHaveTheirPlace) {
  const auto messagesOf = [](const Collada& file) {
    return cookModel(".dae", file.text()).messages;
  };
  EXPECT_THAT(messagesOf({.faces = "<p>0 1 3</p>"}),
              StartsWith("a.dae:7:11: error: <polygons> has the index 3 for POSITION"));
  EXPECT_THAT(messagesOf({R"(<instance_node url="#n"/>)"}), HasSubstr("holds itself"));
  EXPECT_THAT(messagesOf({R"(<instance_node url="b.dae#n"/>)"}), HasSubstr("is in another file"));
  EXPECT_THAT(messagesOf({"<extra><technique><visibility>0</visibility></technique></extra>"}),
              HasSubstr("not hidden"));
  const std::string whole = keptFiles("fuzz/seeds/collada").at("all.dae");
  for (std::size_t length = 30; length < whole.size() - 1; length += 37)
    EXPECT_THAT(cookModel(".dae", whole.substr(0, length)).messages, HasSubstr("cut short"))
        << length;
}

}  // namespace
}  // namespace kiln::pipeline
