"""One source draws one picture. Each expected colour is worked out from the source."""

import math
import struct

from support import drawing
from support.drawing import BLACK, GREEN, RED, DrawingTest, triangle

PLAIN_VERTEX = "in vec3 inPosition; void main() { gl_Position = vec4(inPosition, 1); }"
SHADE = (51, 102, 153)  # 0.2, 0.4, 0.6


def floats(*numbers):
    return struct.pack(f"<{len(numbers)}f", *numbers)


class OnOpenGl(DrawingTest):
    def picture(self, vertex, fragment, **blocks):
        self.write("a.mesh", triangle(0.25, "0.2, 0.4, 0.6, 1"))
        self.write("a.vert", f"#version 450\n{vertex}\n")
        self.write("a.frag", f"#version 450\nout vec4 result;\n{fragment}\n")
        self.write("a.effect", "return { vertex_shader = 'a.vert', fragment_shader = 'a.frag' }")
        self.build()
        self.judge_shaders()
        return self.draw("a a", blocks=blocks)

    def assert_shade(self, vertex, fragment, **blocks):
        self.assert_color(self.picture(vertex, fragment, **blocks).getpixel((32, 32)), SHADE)

    def test_y_points_up_and_depth_runs_from_zero_to_one(self):
        picture = self.picture(
            "in vec3 inPosition; void main() { gl_Position = vec4(inPosition.xy, inPosition.x, 1); }",
            "void main() { result = vec4(1, 0, 0, 1); }",
        )
        places = (48, 56), (16, 56), (48, 8)  # Inside, before the near plane, and above the side.
        self.assertEqual([picture.getpixel(at) for at in places], [RED, BLACK, BLACK])

    def test_window_coordinates_and_derivatives_run_downwards(self):
        self.flags = (*self.flags, "--warning", "frag_coord=off")
        picture = self.picture(
            "in vec3 inPosition; out float up;"
            "void main() { up = inPosition.y; gl_Position = vec4(inPosition, 1); }",
            """in float up;
            void main() {
            #if defined(KILN_GLES)
              float y = 64.0 - gl_FragCoord.y;
            #else
              float y = gl_FragCoord.y;
            #endif
              result = vec4(floor(y) / 255.0, -dFdy(up) * 12.8, gl_FragCoord.z, 1);
            }""",
        )
        self.assert_color(picture.getpixel((32, 50)), (50, 102, 64))

    def test_varyings_meet_whatever_their_order_and_whichever_are_unused(self):
        self.assert_shade(
            """in vec4 inColor; in vec3 inPosition;
            out vec2 extra; out float red; out vec3 unread; out vec2 rest; flat out int one;
            void main() {
              extra = vec2(9); red = inColor.r; unread = vec3(9); rest = inColor.gb; one = 1;
              gl_Position = vec4(inPosition, 1);
            }""",
            "flat in int one; in vec2 rest; in vec3 unread; in float red;"
            "void main() { result = vec4(red, rest, 1) * float(one); }",
        )

    def test_varyings_of_different_names_meet_by_location(self):
        self.assert_shade(
            """layout(location = 5) in vec3 inPosition; layout(location = 2) in vec4 inColor;
            layout(location = 0) out vec4 dead; layout(location = 3) out vec4 given;
            void main() { dead = vec4(1); given = inColor; gl_Position = vec4(inPosition, 1); }""",
            """layout(location = 0) in vec4 ignored; layout(location = 3) in vec4 taken;
            void main() { vec4 dropped = ignored; result = taken; }""",
        )

    def test_a_flat_varying_comes_from_the_first_corner(self):
        picture = self.picture(
            "in vec3 inPosition; flat out vec2 corner; void main() { corner = inPosition.xy; gl_Position = vec4(inPosition, 1); }",
            "flat in vec2 corner; void main() { result = vec4(0.5 + corner / 3.0, 0, 1); }",
        )
        self.assert_color(picture.getpixel((32, 32)), (51, 51, 0))

    def test_a_clip_distance_cuts_the_triangle_and_reaches_the_fragment_stage(self):
        picture = self.picture(
            """in vec3 inPosition; out float red; flat out uint id; out vec2 unread;
            void main() {
              red = 0.2; id = 3u; unread = vec2(9); gl_Position = vec4(inPosition, 1);
              gl_ClipDistance[0] = 0.4; gl_ClipDistance[1] = inPosition.x;
            }""",
            "in float red; void main() { result = vec4(red, gl_ClipDistance[0], gl_FrontFacing ? 0.6 : 0.0, 1); }",
        )
        self.assert_color(picture.getpixel((40, 48)), SHADE)
        self.assertEqual(picture.getpixel((24, 48)), BLACK)

    def test_blocks_matrices_and_arrays_pass_between_stages(self):
        data = "Data { mat2 turn; float scales[2]; vec2 more; }"
        self.assert_shade(
            f"""in vec3 inPosition; out {data} given;
            void main() {{
              given.turn = mat2(0.9, 0.2, 0.7, 0.9); given.scales = float[](0.9, 0.4);
              given.more = vec2(0.9, 0.6); gl_Position = vec4(inPosition, 1);
            }}""",
            f"in {data} taken;"
            "void main() { result = vec4(taken.turn[0].y, taken.scales[1], taken.more.y, 1); }",
        )

    def test_matrices_are_stored_by_columns_and_multiply_from_the_left(self):
        picture = self.picture(
            "uniform View { mat4 move; }; in vec3 inPosition;"
            "void main() { gl_Position = move * vec4(inPosition, 1); }",
            "void main() { result = vec4(0, 1, 0, 1); }",
            View=floats(0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 1, 0, 0.5, 0.5, 0, 1),
        )
        self.assertEqual([picture.getpixel(at) for at in ((48, 16), (16, 48))], [GREEN, BLACK])

    def test_blocks_have_the_layout_std140(self):
        values = [0.9] * 44
        values[4 + 8 + 4], values[20 + 4], values[28 + 4 + 2], values[40] = 0.2, 0.4, 0.3, 2
        self.assert_shade(
            PLAIN_VERTEX,
            """struct Inner { float value; };
            struct Light { vec2 unused; Inner inner; };
            uniform Values { float first; Light lights[2]; float list[2]; mat3 turn; float last; };
            void main() { result = vec4(lights[1].inner.value, list[1], turn[1].z * last, 1); }""",
            Values=floats(*values),
        )

    def test_arrays_anywhere_in_a_block_take_a_computed_index(self):
        values = [0.9] * 84
        values[8 + 2 * 4], values[20 + 16 + 4 + 4 + 2], values[52 + 16 + 8 + 1] = 0.2, 0.4, 0.6
        self.assert_shade(
            PLAIN_VERTEX,
            """struct Part { float unused; mat3 turn; };
            uniform Values { int one; vec4 before; float list[3]; Part parts[2]; mat4 grid[2]; };
            void main() { result = vec4(list[one + 1], parts[one].turn[one].z, grid[one][one * 2][one], 1); }""",
            Values=struct.pack("<i", 1) + floats(*values[1:]),
        )

    def test_each_stage_finds_its_blocks(self):
        self.assert_shade(
            """uniform Mine { float red; }; uniform Both { float green; };
            in vec3 inPosition; out vec2 pair;
            void main() { pair = vec2(red, green); gl_Position = vec4(inPosition, 1); }""",
            """uniform Both { float green; float trailing; }; uniform Yours { float blue; };
            in vec2 pair;
            void main() { result = vec4(pair.x, pair.y + green, blue + trailing, 1); }""",
            Mine=floats(0.2, 0, 0, 0),
            Both=floats(0.2, 0.1, 0, 0),
            Yours=floats(0.5, 0, 0, 0),
        )

    def test_ordinary_glsl_works(self):
        self.assert_shade(
            PLAIN_VERTEX,
            """uniform Values { float below; float one; int count; float nan; };
            void main() {
              float steps[4];
              for (int i = 0; i < count; ++i) steps[i] = 0.2 * float(i);
              vec3 rest = vec3(0);
              rest[count - 1] = 0.3;
              vec2 wrapped = mod(vec2(below, 1.1), one);
              mat2 back = inverse(mat2(2.0 * one));
              float fine = isnan(nan) && !isnan(one) && !isinf(one) ? 1.0 : 0.0;
              result = vec4(mod(below, one) * fine, wrapped.x + steps[count - 2],
                            rest.z / back[0].x, 1);
            }""",
            Values=struct.pack("<ffif", -0.8, 1, 3, float("nan")),
        )

    def test_overloads_and_writes_at_computed_places_work(self):
        self.assert_shade(
            PLAIN_VERTEX,
            """uniform Values { int one; float two; };
            struct Pair { float first; float list[3]; };
            float halved(float x) { return x / two; }
            vec2 halved(vec2 x) { return x.yx / two; }
            void main() {
              mat3 grid = mat3(two);
              grid[one][one + 1] = 0.2;
              grid[one - 1] = vec3(4, 0, 0);
              Pair pair = Pair(9.0, float[](0.0, 0.0, 0.0));
              for (int i = 0; i < 3; ++i) pair.list[i] = two * float(i);
              pair.list[one + 1] = 0.8;
              float quarter = inverse(grid)[0].x + inverse(mat4(two))[0].y;
              result = vec4(grid[1].z, halved(pair.list[2]), halved(vec2(0, 4.8)).x * quarter, 1);
            }""",
            Values=struct.pack("<ifff", 1, 2, 0, 0),
        )

    def test_inverse_hyperbolics_work(self):
        self.assert_shade(
            PLAIN_VERTEX,
            "uniform Values { vec4 x; }; void main() { result = vec4(-asinh(x.xw).x, acosh(x.y), atanh(x.z), 1); }",
            Values=floats(math.sinh(-0.2), math.cosh(0.4), math.tanh(0.6), 0),
        )

    def test_integer_functions_work(self):
        self.assert_shade(
            PLAIN_VERTEX,
            """uniform Values { int twelve; };
            void main() {
            #if defined(KILN_GLES) || defined(OLD)
              ivec3 got = ivec3(twelve % 5, twelve >> 2 ^ 7, abs(-twelve) / 2);
            #else
              ivec3 got = ivec3(bitCount(twelve) * int(bitfieldReverse(uint(twelve)) >> 28) - 4,
                                findMSB(-twelve) + findMSB(uvec2(twelve)).y - findLSB(twelve),
                                bitfieldInsert(0, bitfieldExtract(twelve, 2, 3), 1, 4));
            #endif
              result = vec4(vec3(got) / 10.0, 1);
            }""",
            Values=struct.pack("<iiii", 12, 0, 0, 0),
        )


class OnGlsl330(OnOpenGl):
    flags = ("--set", "shaders.glsl_version=330", "--set", "shaders.defines=OLD")


class OnVulkan(drawing.OnVulkan, OnOpenGl):
    pass


class OnGles(drawing.OnGles, OnOpenGl):
    def test_a_clip_distance_cuts_the_triangle_and_reaches_the_fragment_stage(self):
        with self.assertRaisesRegex(AssertionError, r"a.vert:5:\d+: error: the target gles .* cannot express gl_ClipDistance"):
            super().test_a_clip_distance_cuts_the_triangle_and_reaches_the_fragment_stage()


class Unoptimised(OnOpenGl):
    flags = ("--set", "shaders.debug=true")
