"""What a game gets of a model's materials."""

import base64
import json
import struct

from PIL import Image

from support.images import levels_of
from support.programs import ProgramTest

CORNERS = struct.pack("<9f6f6f", 0, 0, 0, 1, 0, 0, 0, 1, 0, *[1, 1] * 3, *[5, 7] * 3)
MEMBERS = "vec4 baseColor; vec3 emissive; float metallic; float roughness; float alphaCutoff; bool unlit; int occlusionUvSet; vec4 baseColorTransform;"
OBJ = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n"


def tiled(index, **more):
    return {"index": index, "extensions": {"KHR_texture_transform": {"scale": [4, 2]}}, **more}


class ModelMaterials(ProgramTest):
    def setUp(self):
        super().setUp()
        self.image("a.png", (0, 0, 255, 0))
        self.image("b.png", (10, 20, 30, 255))

    def image(self, name, color):
        Image.new("RGBA"[: len(color)], (1, 1), color).save(self.folder / name)

    def gltf(self, material, **more):
        def accessor(offset, width):
            return {"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 3, "type": f"VEC{width}"}

        self.source = "a.gltf"
        self.write(self.source, json.dumps({
            "asset": {"version": "2.0"},
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}, "material": 0}]}],
            "accessors": [accessor(0, 3), accessor(36, 2), accessor(60, 2)],
            "bufferViews": [{"buffer": 0, "byteLength": len(CORNERS)}],
            "buffers": [{"byteLength": len(CORNERS), "uri": "data:;base64," + base64.b64encode(CORNERS).decode()}],
            "images": [{"uri": "a.png"}, {"uri": "b.png"}],
            "textures": [{"source": 0}, {"source": 1}],
            "materials": [{"name": "m", **material}],
            **more,
        }))

    def mtl(self, statements):
        self.source = "a.obj"
        self.write(self.source, OBJ)
        self.write("a.mtl", "newmtl m\n" + statements)

    def build(self, samplers="baseColorMap", entry="", members=MEMBERS, status=0):
        sampled = "".join(f" * texture({name}, vec2(0))" for name in samplers.split())
        self.write("e.effect", "return { vertex_shader = 'e.vert', fragment_shader = 'e.frag', variants = { fog = { FOG = 1 } } }")
        self.write("e.vert", "void main() {}")
        self.write("e.frag", f"uniform sampler2D {', '.join(samplers.split())}; uniform Material {{ {members} }}; out vec4 c; void main() {{ c = baseColor{sampled}; }}")
        self.write("AssetsToBuild.lua", f"return {{ meshes = {{ {{ '{self.source}', material_effect = 'e@fog.effect', {entry} }} }} }}")
        self.messages = self.kiln("build", status=status).stderr
        if status == 0:
            self.material = self.facts(self.facts("data/a.kmesh")["submeshes"][0]["material"])

    def facts(self, path):
        return self.kiln_json("inspect", "built/opengl/" + path)

    def texture(self, name):
        return next(it for it in self.material["textures"] if it["name"] == name)

    def texel(self, name):
        return levels_of((self.folder / "built/opengl" / self.texture(name)["path"]).read_bytes())[0].getpixel((0, 0))

    def numbers(self):
        return struct.unpack("<10f2i4f", bytes.fromhex(self.material["blocks"][0]["bytes"]))

    def uvs(self):
        return self.kiln("dump", "built/opengl/data/a.kmesh").stdout.splitlines()[2].partition("uv = ")[2].rstrip(" },")

    def test_each_alpha_mode_gets_its_state_its_cutoff_and_its_alpha(self):
        surface = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "baseColorFactor": [1, 1, 1, 0.5]}}
        for more, state, alpha, cutoff, texel_alpha in [
            ({}, ("none", True, False), 1, 0, 255),
            ({"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": True}, ("none", True, True), 0.5, 0.25, 0),
            ({"alphaMode": "BLEND"}, ("alpha", False, False), 0.5, 0, 0),
        ]:
            self.gltf({**surface, **more})
            self.build()
            effect = self.facts(self.material["effect"])
            self.assertEqual(tuple(effect["render_state"][key] for key in ("blend", "depth_write", "two_sided")), state)
            self.assertEqual(effect["defines"], ["FOG=1"])
            self.assertEqual((self.numbers()[3], self.numbers()[9], self.texel("baseColorMap")), (alpha, cutoff, (0, 0, 255, texel_alpha)))
            self.assertEqual(self.messages, "")

    def test_emissive_strength_unlit_and_specular_glossiness(self):
        glossy = {"diffuseFactor": [1, 0.5, 0, 1], "glossinessFactor": 0.5, "specularGlossinessTexture": {"index": 1}}
        extensions = {"KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_unlit": {}, "KHR_materials_pbrSpecularGlossiness": glossy}
        self.gltf({"emissiveFactor": [1, 0.5, 0], "extensions": extensions})
        self.build("metallicRoughnessMap specularMap")
        self.assertEqual(self.numbers()[:11], (1, 0.5, 0, 1, 4, 2, 0, 0, 1, 0, 1))
        self.assertEqual((self.texel("metallicRoughnessMap")[1], self.texel("specularMap")), (128, (10, 20, 30, 255)))

    def test_a_shared_transform_is_baked_and_any_other_reaches_the_shader(self):
        colour = {"pbrMetallicRoughness": {"baseColorTexture": tiled(0)}}
        for occlusion, uvs, last_members in [
            (tiled(1), "{ 4, 2 }, uv1 = { 5, 7", (0, 1, 1, 0, 0)),
            ({"index": 1}, "{ 1, 1 }, uv1 = { 5, 7", (0, 4, 2, 0, 0)),
            ({"index": 1, "texCoord": 1}, "{ 4, 2 }, uv1 = { 5, 7", (1, 1, 1, 0, 0)),
        ]:
            self.gltf({**colour, "occlusionTexture": occlusion})
            self.build("baseColorMap occlusionMap")
            self.assertEqual((self.uvs(), self.numbers()[11:], self.messages), (uvs, last_members, ""))
        self.build("baseColorMap occlusionMap", members="vec4 baseColor;")
        self.assertIn("has no member: occlusionUvSet", self.messages)
        self.assertEqual(self.texture("occlusionMap")["uv_set"], 1)

    def test_the_main_images_set_of_uvs_is_the_first(self):
        self.gltf({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1}}})
        self.build()
        self.assertEqual((self.uvs(), self.texture("baseColorMap")["uv_set"]), ("{ 5, 7 }, uv1 = { 1, 1", 0))

    def test_tangents_follow_the_normal_maps_set_of_uvs(self):
        self.gltf({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "normalTexture": {"index": 1, "texCoord": 1}})
        model = json.loads((self.folder / "a.gltf").read_text())
        turned = struct.pack("<6f", 0, 0, 0, -1, 1, 0)
        model["buffers"][0]["uri"] = "data:;base64," + base64.b64encode(CORNERS[:60] + turned).decode()
        self.write("a.gltf", json.dumps(model))
        self.kiln("cook", "mesh", "a.gltf", "a.kmesh", "--set", "generate_tangents=true")
        self.assertIn("tangent = { 0, 1, 0, -1 }", self.kiln("dump", "a.kmesh").stdout.replace("-0.0", "0"))

    def test_an_opacity_sampler_gets_the_alpha_of_a_gltfs_base_colour(self):
        self.gltf({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})
        self.build("baseColorMap opacityMap")
        self.assertEqual((self.texel("baseColorMap")[3], self.texel("opacityMap")[0]), (255, 0))

    def test_a_samplers_filters_are_kept(self):
        self.gltf({"emissiveTexture": {"index": 0}}, textures=[{"source": 1, "sampler": 0}], samplers=[{"magFilter": 9728, "minFilter": 9986}])
        self.build("emissiveMap")
        self.assertEqual([self.texture("emissiveMap")[key] for key in ("filter", "min_filter")], ["nearest", "nearest_mip_linear"])

    def test_separate_images_are_packed_or_kept_apart_as_the_effect_samples_them(self):
        for name, grey in {"rough.png": 50, "metal.png": 100, "cut.png": 150}.items():
            self.image(name, (grey,) * 3)
        self.mtl("map_Kd b.png\nmap_Pr rough.png\nmap_Pm metal.png\nmap_d cut.png")
        self.build("baseColorMap metallicRoughnessMap")
        self.assertEqual((self.texel("baseColorMap"), self.texel("metallicRoughnessMap")[1:3]), ((10, 20, 30, 150), (50, 100)))
        self.assertEqual((self.material["alpha_mode"], self.numbers()[7:9]), ("blend", (1, 1)))
        self.build("baseColorMap roughnessMap metallicMap opacityMap")
        self.assertEqual([self.texel(name)[0] for name in ("roughnessMap", "metallicMap", "opacityMap")], [50, 100, 150])
        self.gltf({"pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 1}}})
        self.build("roughnessMap metallicMap")
        self.assertEqual([self.texel(name)[0] for name in ("roughnessMap", "metallicMap")], [20, 30])

    def test_two_images_with_one_stem_both_build(self):
        self.image("b.TGA", (200, 0, 0))
        self.mtl("map_Kd b.png\nmap_Ke b.TGA")
        self.build("baseColorMap emissiveMap")
        self.assertEqual((self.texel("baseColorMap")[0], self.texel("emissiveMap")[0], self.messages), (10, 200, ""))

    def test_an_entry_gives_settings_to_the_images(self):
        Image.new("RGB", (16, 16), "red").save(self.folder / "b.png")
        self.mtl("map_Kd b.png\nmap_Ke b.png")
        self.build("baseColorMap emissiveMap", "textures = { max_size = 8, emissive = { max_size = 2 } }")
        self.assertEqual([self.facts(self.texture(name)["path"])["width"] for name in ("baseColorMap", "emissiveMap")], [8, 2])
        self.build(entry="textures = { max_sise = 8 }", status=1)
        self.assertIn("did you mean 'max_size'", self.messages)

    def test_a_feature_that_cannot_be_held_fails_only_a_material_that_is_built(self):
        self.gltf({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})
        self.assertEqual(self.kiln("cook", "mesh", "a.gltf", "a.kmesh").stderr, "")
        self.build(status=1)
        self.assertIn("the material 'm' has transmission", self.messages)
        self.write("glass.material", "return { effect = 'e.effect', textures = { baseColorMap = 'b.png' }, parameters = { baseColor = {0,1,0,1} } }")
        self.build(entry="materials = { m = 'glass.material' }", members="vec4 baseColor;")
        self.assertEqual((self.texture("baseColorMap")["path"], self.messages), ("data/b.dds", ""))
        self.build(entry="materials = { m = 'glass.material', n = 'glass.material' }", status=1)
        self.assertIn("has no material 'n' to replace", self.messages)
