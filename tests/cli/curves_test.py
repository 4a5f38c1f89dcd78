"""The curves of FBX and Collada, with values that are worked out by hand."""

import struct

from support.models import ModelTest

TICKS = 46186158000
HOLD, HOLD_NEXT, LINE, USER, WEIGHTED, AUTO = 0x2, 0x102, 0x4, 0x408, 0x3000408, 0x6108


def bits(number):
    return struct.unpack("i", struct.pack("f", number))[0]


def array(name, numbers):
    return f"{name}: *{len(numbers)} {{ a: {','.join(map(str, numbers))} }}"


def fbx(objects, links, *curves, start=0, stop=2, layer=""):
    """The first layer has the id 11, and a second 12. A curve is (layer, object, property, channel, keys, flags, data)."""
    for number, (owner, target, name, channel, keys, flags, data) in enumerate(curves, 50):
        objects += f"""AnimationCurveNode: {number}, "::", "" {{ }} AnimationCurve: {number + 20}, "::", "" {{
            {array("KeyTime", [round(it * TICKS) for it in keys])} {array("KeyValueFloat", keys.values())}
            {array("KeyAttrFlags", [flags])} {array("KeyAttrDataFloat", data + [0] * (4 - len(data)))} {array("KeyAttrRefCount", [len(keys)])} }}"""
        links += f' C: "OO",{number},{owner} C: "OP",{number},{target}, "{name}" C: "OP",{number + 20},{number}, "d|{channel}"'
    return f"""FBXHeaderExtension: {{ FBXVersion: 7400 }} GlobalSettings: {{ Properties70: {{ P: "UnitScaleFactor", "", "", "",100 }} }}
        Objects: {{ {objects} AnimationLayer: 11, "::", "" {{ }} AnimationLayer: 12, "::", "" {{ Properties70: {{ {layer} }} }}
          AnimationStack: 10, "AnimStack::Rig|Take", "" {{ Properties70: {{ P: "LocalStart", "", "", "",{start * TICKS} P: "LocalStop", "", "", "",{stop * TICKS} }} }} }}
        Connections: {{ C: "OO",11,10 C: "OO",12,10 {links} }}"""


def node(number, name, *properties):
    return f'Model: {number}, "Model::{name}", "Null" {{ Properties70: {{ ' + "".join(f'P: "{key}", "", "", "A",{value} ' for key, value in properties) + "} }"


ARM = node(1, "arm") + node(2, "hand", ("Lcl Translation", "1,0,0")), 'C: "OO",2,1'


class Fbx(ModelTest):
    def build_fbx(self, *words, status=0, **more):
        return self.build_lists("models = { 'a.fbx' }", status, a_fbx=fbx(*words, **more))

    def test_each_kind_of_key_gives_its_curve(self):
        for flags, data, expected in (
            (HOLD, [], [0, 0, 4]),
            (HOLD_NEXT, [], [4, 4, 6]),
            (LINE, [], [2, 3.6, 5]),
            (USER, [bits(8), bits(0)], [3, 3.96, 6]),  # Hermite's curve adds an eighth of the slope at the middle.
            (WEIGHTED, [0, 0, 9999 << 16 | 9999], [2, 4, 5]),
            (AUTO, [], [1.62, 3.64, 5.38]),  # It is flat at the ends, and has the slope 3 between.
        ):
            with self.subTest(hex(flags)):
                self.build_fbx(*ARM, (11, 1, "Lcl Translation", "X", {0: 0, 1: 4, 2: 6}, flags, data))
                for time, value in zip((0.5, 0.9, 1.5), expected):
                    self.assertAlmostEqual(self.matrices("Take", time)["arm"][12], value, delta=0.02)

    def test_time_0_is_the_takes_start_and_euler_angles_go_the_long_way(self):
        self.build_fbx(*ARM, (11, 1, "Lcl Rotation", "Z", {1: 0, 3: 360}, LINE, []), start=1, stop=3)
        self.assertEqual(self.facts()["clips"], [{"name": "Take", "path": "data/a@take.kclip", "duration": 2}])
        self.assertEqual([self.place("hand", "Rig|Take", time) for time in (0.5, 1)], [[0, 1, 0], [-1, 0, 0]])

    def test_a_layer_adds_to_the_base_or_overrides_it(self):
        curves = [(layer, 1, "Lcl Translation", "X", {0: value}, LINE, []) for layer, value in ((11, 2), (12, 10))]
        for mode, expected in (0, 7), (1, 6):
            self.build_fbx(*ARM, *curves, layer=f'P: "Weight", "", "", "",50 P: "BlendMode", "", "", "",{mode}')
            self.assertEqual(self.place("arm", "Take"), [expected, 0, 0])

    def test_a_joint_can_undo_its_parents_uneven_scale(self):
        objects = node(1, "arm") + node(2, "hand", ("Lcl Translation", "1,0,0"), ("Lcl Rotation", "0,0,45"), ("InheritType", 2)) + node(3, "tip", ("Lcl Translation", "1,0,0"), ("InheritType", 1))
        self.build_fbx(objects, 'C: "OO",2,1 C: "OO",3,2', (11, 1, "Lcl Scaling", "X", {0: 1, 2: 3}, LINE, []))
        self.assertEqual([self.place("tip"), self.place("tip", "Take", 2)], [[1.71, 0.71, 0], [3.71, 0.71, 0]])

    def test_in_between_shapes_take_over_from_each_other(self):
        objects = node(1, "face") + f"""Geometry: 2, "::", "Mesh" {{ {array("Vertices", [0, 0, 0, 1, 0, 0, 0, 1, 0])} {array("PolygonVertexIndex", [0, 1, -3])} }}
            Deformer: 3, "::", "BlendShape" {{ }} Deformer: 4, "SubDeformer::smile", "BlendShapeChannel" {{ {array("FullWeights", [25, 100])} }}"""
        for number, move in (5, [0, 0, 2]), (6, [3, 0, 0]):
            objects += f'Geometry: {number}, "::", "Shape" {{ {array("Indexes", [0])} {array("Vertices", move)} }}'
        as_blender_repeats_it = 11, 2, "smile", "smile", {0: 0, 2: 100}, LINE, []
        self.build_fbx(objects, 'C: "OO",2,1 C: "OO",3,2 C: "OO",4,3 C: "OO",5,4 C: "OO",6,4', (11, 4, "DeformPercent", "DeformPercent", {0: 0, 2: 100}, LINE, []), as_blender_repeats_it)
        self.assertEqual(self.facts()["nodes"][0]["morph_weights"], [{"name": "smile", "rest": 0}])
        for time, corner in (0.25, [0, 0, 1]), (0.5, [0, 0, 2]), (1, [1, 0, 4 / 3]), (2, [3, 0, 0]):
            self.assert_same_points(self.corners("Take", time), [corner, [1, 0, 0], [0, 1, 0]], 0.01)

    def test_what_cannot_be_played_is_an_error(self):
        for name, keys, cause in ("Lcl Scaling", {1: 1, 0: 2}, "the time 0 comes after 1"), ("Visibility", {0: 1, 1: 0}, "the clip 'Take' animates 'Visibility'"):
            self.assertIn(cause, self.build_fbx(*ARM, (11, 1, name, "X", keys, HOLD, []), status=1))
        self.assertEqual(self.build_fbx(*ARM, (11, 1, "Visibility", "X", {0: 1, 1: 1}, HOLD, [])), "")


def collada(target, times, values, way="LINEAR", clips="", **tangents):
    sources, inputs = "", ""
    for name, numbers in {"INPUT": times, "OUTPUT": values, **tangents}.items():
        sources += f"""<source id="{name}"><float_array>{" ".join(map(str, numbers))}</float_array>
            <technique_common><accessor count="{len(times)}" stride="{len(numbers) // len(times)}"/></technique_common></source>"""
        inputs += f'<input semantic="{name}" source="#{name}"/>'
    return f"""<COLLADA><library_animations><animation id="all"><animation>{sources}<source id="way"><Name_array>{way}</Name_array></source>
        <sampler id="s">{inputs}<input semantic="INTERPOLATION" source="#way"/></sampler><channel source="#s" target="{target}"/></animation></animation></library_animations>
        <library_animation_clips>{clips}</library_animation_clips><library_visual_scenes><visual_scene><node id="arm">
        <matrix sid="m">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix><translate sid="t">0 0 0</translate><rotate sid="r">0 0 1 0</rotate>
        <node id="hand"><translate>1 0 0</translate></node></node></visual_scene></library_visual_scenes></COLLADA>"""


class Collada(ModelTest):
    def test_each_kind_of_channel_and_key_moves_the_hand(self):
        unmoved, turned = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], [0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 4, 0, 0, 0, 1]
        for words, more, expected in (
            (("arm/t", [0, 2], [0, 0, 0, 2, 4, 6]), {}, [2, 2, 3]),
            (("arm/t.Y", [0, 2], [3, 4], "STEP"), {}, [1, 3, 0]),
            (("arm/t(2)", [0, 2], [0, 4], "BEZIER"), {"IN_TANGENT": [0, 0, 4 / 3, 4], "OUT_TANGENT": [2 / 3, 4, 2, 4]}, [1, 0, 3.5]),
            (("arm/r.ANGLE", [0, 2], [0, 540]), {}, [0, -1, 0]),
            (("arm/m", [0, 2], unmoved + turned), {}, [0.71, 0.71, 2]),
            (("arm/m(3)(1)", [0, 2], [0, 4]), {}, [1, 2, 0]),
        ):
            with self.subTest(words[0]):
                self.build_lists("models = { 'a.dae' }", a_dae=collada(*words, **more))
                self.assertEqual(self.place("hand", "a", 1), expected)

    def test_an_animation_clip_has_its_own_name_and_start(self):
        clip = '<animation_clip name="late" start="1" end="1.5"><instance_animation url="#all"/></animation_clip>'
        self.build_lists("models = { 'a.dae' }", a_dae=collada("arm/t.X", [0, 2], [0, 4], clips=clip))
        self.assertEqual([self.place("arm", "late", time)[0] for time in (0, 9)], [2, 3])

    def test_a_clip_that_ends_between_two_matrices_does_not_shrink(self):
        clip = '<animation_clip name="half" end="1"><instance_animation url="#all"/></animation_clip>'
        keys = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] + [0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
        self.build_lists("models = { 'a.dae' }", a_dae=collada("arm/m", [0, 2], keys, clips=clip))
        self.assertEqual(self.place("hand", "half", 1), [0.71, 0.71, 0])

    def test_a_clip_that_only_turns_leaves_the_models_place_alone(self):
        turning = collada("arm/r.ANGLE", [0, 1], [0, 90])
        moved = turning.replace('"t">0 0 0', '"t">5 0 0')
        self.build_lists("clips = { { 'b.dae', model = 'a.dae' } }, models = { 'a.dae' }", a_dae=moved, b_dae=turning)
        self.assertEqual(self.place("hand", "built/opengl/data/b.kclip", 1), [5, 1, 0])

    def test_a_broken_clip_gives_its_own_cause_even_if_it_is_cut(self):
        for times, clips, cause in ([1, 0], "", "out of order"), ([0, 1], '<animation_clip name="a" end="1e300"/>', "longer than a float can hold"):
            source = collada("arm/t.X", times, [0, 1], clips=clips)
            self.assertIn(cause, self.build_lists("models = { { 'a.dae', clips = { a = { to = 0.5 } } } }", 1, a_dae=source))

    def test_debians_chain_of_64_turning_boxes_keeps_the_promise(self):
        self.kiln("cook", "clip", "/usr/share/assimp/models/Collada/anims_with_full_rotations_between_keys.DAE", "a.kclip")
        self.assertLessEqual(self.kiln_json("inspect", "a.kclip")["error"], 0.001)
