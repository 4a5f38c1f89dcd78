"""Shaders in the manner of OpenGL's tutorials. Each expected colour is worked out from the source."""

import struct

from PIL import Image

from support import drawing
from support.drawing import BLACK, GREEN, RED, DrawingTest, triangle

SHADE = (51, 102, 153)
PLAIN_VERTEX = "#version 330 core\nlayout (location = 0) in vec3 aPos;\nvoid main() { gl_Position = vec4(aPos, 1.0); }"
HALF_SIZE = [0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]


def lua(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"[{key!r}] = {lua(it)}" for key, it in value.items()) + "}"
    return "{" + ", ".join(map(lua, value)) + "}" if isinstance(value, list) else repr(value).replace("True", "true")


class OnOpenGl(DrawingTest):
    def picture(self, vertex, fragment, *flags, mesh=None, blocks=None, **material):
        self.write("a.mesh", mesh or triangle(0.25, "0.2, 0.4, 0.6, 1"))
        self.write("a.vs", vertex)
        self.write("a.fs", fragment)
        self.write("a.effect", "return { vertex_shader = 'a.vs', fragment_shader = 'a.fs' }")
        self.write("a.material", "return " + lua({"effect": "a.effect", **material}))
        self.build(*flags)
        self.judge_shaders(*flags)
        return self.draw("a a", blocks=blocks, extensions=("kmesh", "kmat"))

    def test_lights_in_structs_share_one_block_with_the_vertex_stage(self):
        Image.new("RGB", (4, 4), (255, 255, 0)).save(self.folder / "yellow.png")
        Image.new("RGB", (4, 4), (0, 0, 255)).save(self.folder / "blue.png")
        picture = self.picture(
            """#version 330 core
            layout (location = 0) in vec3 aPos;
            uniform mat4 model; uniform float gain = 2.0;
            out vec3 Normal;
            void main() { Normal = vec3(0.0, 0.0, 0.5) * gain; gl_Position = model * vec4(aPos, 1.0); }""",
            """#version 330 core
            struct Material { sampler2D diffuse; float shine; sampler2D specular; };
            struct Light { bool on; vec3 direction; vec3 color; };
            uniform Material material; uniform Light lights[3]; uniform int count = 3; uniform float gain;
            uniform float weights[3] = float[](0.25, 9.0, 0.5);
            in vec3 Normal; out vec4 FragColor;
            vec3 shade(Light light, Material surface) {
              if (!light.on) return vec3(0.0);
              vec3 both = texture(surface.diffuse, vec2(0.5)).rgb + surface.shine * texture(surface.specular, vec2(0.5)).rgb;
              return both * light.color * max(dot(Normal, -light.direction), 0.0);
            }
            void main() {
              vec3 sum = vec3(0.0);
              for (int i = 0; i < count; i++) sum += shade(lights[i], material) * weights[i];
              FragColor = vec4(sum * gain, 1.0);
            }""",
            textures={"material.diffuse": "yellow.png", "material.specular": "blue.png"},
            parameters={
                "model": HALF_SIZE,
                "material": {"shine": 0.6},
                "lights": [{"on": True, "direction": [0, 0, -1], "color": [0.4, 0, 0]}, {"direction": [0, 0, -1], "color": [1, 1, 1]},
                           {"on": True, "direction": [0, 0, -0.5], "color": [0, 0.8, 2]}],
            },
        )
        self.assert_color(picture.getpixel((32, 32)), SHADE)
        self.assertEqual(picture.getpixel((8, 56)), BLACK)

    def test_a_struct_may_hold_only_samplers_and_have_names_that_hlsl_reserves(self):
        Image.new("RGB", (4, 4), (255, 255, 255)).save(self.folder / "white.png")
        for fragment in (
            "struct Maps { sampler2D diffuse; }; uniform Maps maps; out vec4 color;\nvoid main() { color = texture(maps.diffuse, vec2(0.5)) * vec4(0.2, 0.4, 0.6, 1); }",
            "struct Maps { sampler2D diffuse; vec4 new; }; uniform Maps maps; out vec4 color;\n"
            "void main() { vec4 texture = texture2D(maps.diffuse, vec2(0.5)); color = texture2D(maps.diffuse, texture.xy) * maps.new; }",
        ):
            values = {"maps": {"new": [0.2, 0.4, 0.6, 1]}} if "new" in fragment else {}
            picture = self.picture(PLAIN_VERTEX, "#version 330\n" + fragment, textures={"maps.diffuse": "white.png"}, parameters=values)
            self.assert_color(picture.getpixel((32, 32)), SHADE)

    def test_a_fragment_may_give_its_own_depth(self):
        picture = self.picture(PLAIN_VERTEX, "#version 330\nout vec4 color;\nvoid main() { color = vec4(1, 0, 0, 1); gl_FragDepth = gl_FragCoord.x < 32.0 ? 0.5 : 1.0; }")
        self.assertEqual([picture.getpixel((x, 48)) for x in (24, 40)], [RED, BLACK])

    def test_a_post_effect_in_glsl_100_may_use_names_that_were_taken_later(self):
        Image.new("RGB", (4, 4), (255, 255, 255)).save(self.folder / "white.png")
        picture = self.picture(
            """#version 100
            attribute vec3 vertexPosition; attribute vec4 vertexColor; varying vec4 smooth;
            mat2 transpose(mat2 m) { return mat2(m[0][0], m[1][0], m[0][1], m[1][1]); }
            void main() { smooth = vertexColor; gl_Position = vec4(transpose(mat2(1.0)) * vertexPosition.xy, 0.5, 1.0); }""",
            """#version 100
            precision mediump float;
            varying vec4 smooth; uniform sampler2D texture; uniform float sample;
            void main() { gl_FragColor = texture2D(texture, vec2(0.5)) * smooth * sample; }""",
            textures={"texture": "white.png"},
            parameters={"sample": 1},
        )
        self.assert_color(picture.getpixel((32, 32)), SHADE)

    def test_bone_ids_may_be_signed_or_floats(self):
        corners = ", ".join(f"{{ position = {{ {at}, 0.5 }}, joints = {{ 0, 2 }}, weights = {{ 0.5, 0.5 }} }}" for at in ("-0.9, -0.9", "0.9, -0.9", "0, 0.9"))
        mesh = f"return {{ vertices = {{ {corners} }}, indices = {{ 0, 1, 2 }}, skeleton = {{ {{}}, {{}}, {{}} }} }}"
        for kind, name in ("ivec4", "aBoneIDs"), ("vec4", "boneIds"):
            picture = self.picture(
                f"""#version 330
                in vec3 pos; in {kind} {name}; in vec4 weights; uniform mat4 bones[100];
                void main() {{
                  vec4 total = vec4(0.0);
                  for (int i = 0; i < 4; i++) total += bones[int({name}[i])] * vec4(pos, 1.0) * weights[i];
                  gl_Position = total;
                }}""",
                "#version 330\nvoid main() { gl_FragData[0] = vec4(0.0, 1.0, 0.0, 1.0); }",
                mesh=mesh,
                parameters={"bones": [HALF_SIZE, [9] * 16, HALF_SIZE[:12] + [1, 1, 0, 1]] + [[9] * 16] * 97},
            )
            self.assertEqual([picture.getpixel(at) for at in ((48, 16), (32, 32))], [GREEN, BLACK], kind)

    def test_opengls_convention_has_depth_from_minus_one_and_y_from_the_bottom(self):
        picture = self.picture(
            "#version 330\nin vec3 aPos; out float up;\nvoid main() { up = aPos.y; gl_Position = vec4(aPos.xy, -0.5, 1.0); }",
            "#version 330\nin float up; out vec4 color;\nvoid main() { color = vec4(floor(gl_FragCoord.y) / 255.0, dFdy(up) * 12.8, gl_FragCoord.z, 1.0); }",
            *("--set", "shaders.convention=opengl"),
        )
        self.assert_color(picture.getpixel((32, 50)), (13, 102, 64))

    def test_a_shadow_pass_darkens_the_ground_behind_a_roof(self):
        """The light looks along z with a slant, so the shadow is moved by 0.5 in x and y from the roof."""
        self.write("roof.mesh", "return { vertices = { {-0.75,-0.5,-0.5}, {-0.25,-0.5,-0.5}, {-0.25,0,-0.5}, {-0.75,0,-0.5} }, indices = { 0,1,2, 0,2,3 } }")
        self.write("ground.mesh", "return { vertices = { {-1,-1,0.5}, {1,-1,0.5}, {1,1,0.5}, {-1,1,0.5} }, indices = { 0,1,2, 0,2,3 } }")
        start = "#version 330 core\nlayout (location = 0) in vec3 aPos;\nuniform mat4 lightSpaceMatrix;\n"
        self.write("depth.vs", start + "void main() { gl_Position = lightSpaceMatrix * vec4(aPos, 1.0); }")
        self.write("depth.fs", "#version 330 core\nvoid main() {}")
        self.write("lit.vs", start + "out VS_OUT { vec4 InLight; } vs_out;\nvoid main() { vs_out.InLight = lightSpaceMatrix * vec4(aPos, 1.0); gl_Position = vec4(aPos, 1.0); }")
        self.write("lit.fs", """#version 330 core
            in VS_OUT { vec4 InLight; } fs_in; uniform sampler2D shadowMap; out vec4 FragColor;
            void main() {
              vec3 place = fs_in.InLight.xyz / fs_in.InLight.w * 0.5 + 0.5;
              vec2 texel = 1.0 / textureSize(shadowMap, 0);
              float dark = 0.0;
              for (int x = -1; x <= 1; ++x)
                for (int y = -1; y <= 1; ++y) dark += place.z - 0.005 > texture(shadowMap, place.xy + vec2(x, y) * texel).r ? 1.0 : 0.0;
              FragColor = vec4(1.0 - dark / 9.0, place.z * 0.8, 0.0, 1.0);
            }""")
        for name in "depth", "lit":
            self.write(f"{name}.effect", f"return {{ vertex_shader = '{name}.vs', fragment_shader = '{name}.fs' }}")
        self.build("--set", "shaders.convention=opengl")
        self.judge_shaders("--set", "shaders.convention=opengl")
        # As the manual says, the game negates y in the matrix for the look-up where pictures are stored from the top.
        for name, y in {"light": 1, "opengl": 1, "gles": 1, "d3d11": -1, "vulkan": -1}.items():
            (self.folder / f"{name}.bin").write_bytes(struct.pack("<16f", 1, 0, 0, 0, 0, y, 0, 0, -0.5, -0.5 * y, 1, 0, 0.25, 0.25 * y, 0, 1))
        picture = self.draw(["--depth-pass", "32", "--block", "LooseUniforms", "light.bin"], "ground depth", "roof depth",
                            ["--frame", "shadowMap", "--block", "LooseUniforms", "{target}.bin"], "ground lit", "roof lit")
        for place, expected in {(32, 24): (0, 153, 0), (32, 40): (255, 153, 0), (48, 24): (255, 153, 0), (16, 40): (255, 51, 0)}.items():
            self.assert_color(picture.getpixel(place), expected)

    def test_by_default_y_counts_from_the_top_on_every_target(self):
        picture = self.picture(PLAIN_VERTEX, "#version 330\nout vec4 color;\nvoid main() { color = vec4(floor(gl_FragCoord.xy) / 255.0, 0.0, 1.0); }")
        self.assert_color(picture.getpixel((32, 50)), (32, 50, 0))

    def test_a_block_with_no_layout_is_std140_beside_loose_uniforms(self):
        picture = self.picture(
            PLAIN_VERTEX,
            "#version 330\nuniform Tint { float list[2]; }; uniform bvec2 on = bvec2(false, true); out vec4 color;\n"
            "void main() { color = vec4(on.y && !on.x ? list[1] : 0.0, 0.0, 0.0, 1.0); }",
            blocks={"Tint": struct.pack("<8f", 0, 0, 0, 0, 1, 0, 0, 0), "LooseUniforms": struct.pack("<4I", 0, 1, 0, 0)},
        )
        self.assertEqual(picture.getpixel((32, 32)), RED)

    def test_push_constants_keep_their_offsets_in_each_stage(self):
        picture = self.picture(
            "#version 450\nlayout(push_constant) uniform Push { mat4 move; } push; in vec3 inPos;\nvoid main() { gl_Position = push.move * vec4(inPos, 1); }",
            "#version 450\nlayout(push_constant) uniform Push { layout(offset = 68) float red; vec2 rest; } push; out vec4 color;\n"
            "layout(constant_id = 0) const bool blurs = false;\nvoid main() { color = vec4(push.red, push.rest, 1); if (blurs) color *= 2; }",
            blocks={"Push": struct.pack("<20f", *HALF_SIZE, 9, 0.2, 0.4, 0.6)},
        )
        self.assert_color(picture.getpixel((32, 32)), SHADE)
        self.assertEqual(picture.getpixel((8, 56)), BLACK)


class OnVulkan(drawing.OnVulkan, OnOpenGl):
    pass


class OnGles(drawing.OnGles, OnOpenGl):
    pass


class UnoptimisedGlsl330(OnOpenGl):
    flags = ("--set", "shaders.debug=true", "--set", "shaders.glsl_version=330")
