"""Clips and morph targets from glTF, held against the specification."""

import math
import random
import struct

from support.gltf import Gltf, matrix_of, moved, turn
from support.models import ModelTest
from support.pages import records_of

BALL = [[side * 0.1 * (axis == at) for at in range(3)] for axis in range(3) for side in (1, -1)]


def as_float(number):
    return struct.unpack("f", struct.pack("f", number))[0]


def random_rig(chance, ways):
    """Two limbs of five joints, with tracks whose keys are at times of their own. Returns those too."""

    def value(path):
        if path == "rotation":
            return turn(chance.uniform(-300, 300), *(chance.gauss(0, 1) for _ in range(3)))
        return [chance.uniform(-0.4, 0.4) + (path == "scale") for _ in range(3)]

    nodes = [{"name": f"n{at}", "translation": value("translation"), "rotation": value("rotation")} for at in range(10)]
    for at in range(9):
        nodes[0 if at == 4 else at].setdefault("children", []).append(at + 1)
    nodes[7]["scale"] = [1, -1, 1]
    channels = []
    for node in range(10):
        for path, likelihood in ("rotation", 0.7), ("translation", 0.3), ("scale", 0.15):
            if chance.random() < likelihood:
                way, times = chance.choice(ways), sorted(chance.sample(range(16), chance.randint(1, 4)))
                values = [value(path) for _ in times]
                if way == "CUBICSPLINE":
                    values = [row for it in values for row in ([chance.gauss(0, 0.3) for _ in it], it, [chance.gauss(0, 0.3) for _ in it])]
                channels.append((node, path, [as_float(it / 7) for it in times], values, way))
    return Gltf(nodes).clip("play", *channels), sorted({time for it in channels for time in it[2]})


class AgainstTheSpecification(ModelTest):
    def error_at(self, model, time):
        built = self.matrices("play", time)
        pairs = [(built[node["name"]], true) for node, true in zip(model.json["nodes"], model.matrices_at("play", time))]
        return max(math.dist(moved(own, point), moved(true, point)) for own, true in pairs for point in BALL)

    def test_the_promise_holds_at_every_key_and_poses_follow_the_curves_between(self):
        for seed, ways in enumerate([["LINEAR"], ["STEP"], ["CUBICSPLINE"]] + [["LINEAR", "STEP", "CUBICSPLINE"]] * 3):
            with self.subTest(seed=seed):
                chance = random.Random(seed)
                model, keys = random_rig(chance, ways)
                self.build_model(model)
                stated = self.facts("a@play.kclip")["error"]
                self.assertLessEqual(stated, 0.001)
                self.assertLessEqual(max(self.error_at(model, time) for time in keys), stated + 1e-5)
                self.assertLess(max(self.error_at(model, chance.uniform(-0.2, 2.4)) for _ in range(8)), 0.002)

    def test_clip_error_trades_size_for_precision(self):
        model, keys = random_rig(random.Random(1), ["STEP"])
        sizes = []
        for error in 0.02, 0.00002:
            self.build_model(model, f"clip_error = {error}")
            self.assertTrue(error / 20 < max(self.error_at(model, time) for time in keys) <= error)
            sizes.append(self.facts("a@play.kclip")["frame_size"])
        self.assertLess(2 * sizes[0], sizes[1])

    def test_a_clip_follows_its_model_into_other_units_and_axes(self):
        model, keys = random_rig(random.Random(2), ["LINEAR"])
        self.build_model(model, "scale = 2, up_axis = 'z'")
        built = self.matrices("play", keys[2])
        for node, true in zip(model.json["nodes"], model.matrices_at("play", keys[2])):
            x, y, z = moved(true, [0.01, 0.02, 0.03])
            self.assertLess(math.dist(moved(built[node["name"]], [0.02, 0.06, -0.04]), [2 * x, 2 * z, -2 * y]), 0.001)

    def test_a_wide_door_does_not_tremble_at_its_edge(self):
        model = Gltf([{"name": "door", "mesh": 0}])
        model.mesh([[0, 0, 0], [16, 0, 0], [0, 1, 0]])
        model.clip("play", (0, "rotation", [at / 32 for at in range(20)], [turn(at**1.5, y=1) for at in range(20)]))
        self.build_model(model)
        for at in range(0, 20, 3):
            self.assert_same_points(self.corners("play", at / 32), model.corners_at("play", at / 32), 0.008)

    def test_morphs_and_a_skin_survive_every_way_of_shrinking(self):
        model = Gltf([{"name": "hip", "children": [1]}, {"name": "knee", "translation": [0, 0.5, 0]}, {"name": "leg", "mesh": 0, "skin": 0, "weights": [0.25, 0]}])
        grid = [[(x + dx) / 8, (y + dy) / 8, 0] for x in range(8) for y in range(8) for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1))]
        dent, bend = [[0, 0, 0.3 * (x == y == 0.5)] for x, y, _ in grid], [[0.2 * y * y, 0, 0] for _, y, _ in grid]
        model.mesh(grid, [dent, bend], NORMAL=[[0, 0, 1]] * len(grid), JOINTS_0=[[0, 1, 0, 0]] * len(grid), WEIGHTS_0=[[y < 0.5, y >= 0.5, 0, 0] for _, y, _ in grid])
        model.add("skins", {"joints": [0, 1], "inverseBindMatrices": model.accessor([matrix_of([0, y, 0], [0, 0, 0, 1], [1, 1, 1]) for y in (0, -0.5)])})
        model.clip("play", (1, "rotation", [0, 1], [turn(0, x=1), turn(80, x=1)]), (2, "weights", [0, 1], [[0, 0], [0, 1], [2, 0], [0, 0], [1, -0.5], [0, 0]], "CUBICSPLINE"))
        for settings in "", "quantize = true, lods = 2, compress = true":
            with self.subTest(settings):
                self.build_model(model, settings)
                self.assertAlmostEqual(max(z for _, _, z in self.corners()), 0.075, 3)
                for time in 0.3, 1:
                    self.assert_same_points(self.corners("play", time), model.corners_at("play", time), 0.002)
        self.assertEqual(self.facts()["nodes"][2]["morph_weights"], [{"name": "shape 0", "rest": 0.25}, {"name": "shape 1", "rest": 0}])
        # The dent moves one vertex, and turns the normals of the six around it.
        self.assertEqual(self.facts("a@leg.kmesh")["morph_shapes"][0]["vertex_count"], 7)


def walker():
    """Its hips go 2 along z and bob up, and then turn to +x. It waves as it goes."""
    model = Gltf([{"name": "hips", "translation": [0, 1, 0], "children": [1]}, {"name": "hand", "translation": [0, 0, 1]}])
    travel = (0, "translation", [0, 1, 2], [[0, 1, 0], [0, 1.5, 2], [0, 1, 2]])
    model.clip("mixamo.com", travel, (0, "rotation", [1, 2], [turn(0, y=1), turn(90, y=1)]))
    return model.clip("Wave", (1, "translation", [0, 1], [[0, 3, 1], [0, 4, 1]]))


class SkinsAndMorphs(ModelTest):
    triangle = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]

    def test_a_flattened_skin_is_in_metres_whatever_space_it_is_stored_in(self):
        model = Gltf([{"name": "bone", "translation": [0, 2, 0]}, {"mesh": 0, "skin": 0, "translation": [9, 9, 9]}])
        model.mesh([[16383 * it for it in point] for point in self.triangle], JOINTS_0=[[0] * 4] * 3, WEIGHTS_0=[[1, 0, 0, 0]] * 3)
        model.add("skins", {"joints": [0], "inverseBindMatrices": model.accessor([matrix_of([0, -2, 0], [0, 0, 0, 1], [1 / 16383] * 3)])})
        self.build_lists("meshes = { 'a.gltf' }", a_gltf=model)
        self.assertEqual([round(it, 5) for corner in self.facts("a.kmesh")["bounds"].values() for it in corner], [0, 0, 0, 1, 1, 0])

    def test_a_skin_that_is_posed_at_rest_is_flattened_to_its_true_size_too(self):
        model = Gltf([{"children": [1]}, {"rotation": turn(30, z=1)}, {"mesh": 0, "skin": 0}])
        model.mesh([[100 * it for it in point] for point in self.triangle], JOINTS_0=[[0, 1, 0, 0]] * 3, WEIGHTS_0=[[0.5, 0.5, 0, 0]] * 3)
        model.add("skins", {"joints": [0, 1], "inverseBindMatrices": model.accessor([matrix_of([0, 0, 0], [0, 0, 0, 1], [0.01] * 3)] * 2)})
        self.build_lists("meshes = { 'a.gltf' }", a_gltf=model)
        self.assertEqual([round(it, 5) for it in self.facts("a.kmesh")["bounds"]["max"]], [1, 1, 0])

    def morphed(self, **more_targets):
        model = Gltf([{"name": "face", "mesh": 0}])
        model.mesh(self.triangle, [[[0, 0, 0], [0, 0, 0], [0, 0, 1]]] * 2, NORMAL=[[0, 0, 1]] * 3)
        model.json["meshes"][0]["primitives"][0]["targets"][0] |= {name: model.accessor(rows) for name, rows in more_targets.items()}
        return model

    def test_normals_that_a_target_holds_still_are_not_turned(self):
        self.build_model(self.morphed(NORMAL=[[0, 0, 0]] * 3))
        self.assertEqual([it["vertex_count"] for it in self.facts("a@face.kmesh")["morph_shapes"]], [1, 3])

    def test_flat_faces_stay_flat_when_a_morph_folds_them(self):
        model = Gltf([{"name": "page", "mesh": 0}])
        corners = [*self.triangle, [-1, 0, 0]]
        model.mesh(corners, [[[0, 0, 0]] * 3 + [[0, 0, 1]]], TEXCOORD_0=[it[:2] for it in corners])
        model.json["meshes"][0]["primitives"][0]["indices"] = model.accessor([[it] for it in (0, 1, 2, 0, 2, 3)], "H")

        def turns(settings):
            self.build_model(model, f"generate_normals = 'missing', {settings}")
            deltas = records_of((self.folder / "built/opengl/data/a@page.kmesh").read_bytes(), "DLTA", "<I6f")
            return [[round(it, 3) + 0 for it in delta[4:]] for delta in deltas]

        # The raised face turns from (0, 0, 1) by 45 degrees, and the other stays.
        self.assertEqual(turns(""), [[0.707, 0, -0.293]] * 3)
        vertices = records_of((self.folder / "built/opengl/data/a@page.kmesh").read_bytes(), "VERT", "<8f")
        self.assertEqual((len(vertices), {it[:2] == it[6:] for it in vertices}), (6, {True}))
        # A smooth surface keeps its shared edge, whose normals follow the sum of both faces, (1, 0, 2).
        self.assertEqual(sorted(turns("crease_angle = 60")), [[0.447, 0, -0.106]] * 2 + [[0.707, 0, -0.293]])

    def test_a_morph_of_colours_is_named_as_left_out(self):
        self.assertIn("morphs of COLOR_0", self.build_model(self.morphed(COLOR_0=[[0, 1, 0]] * 3)))

    def test_a_pointer_may_animate_one_weight(self):
        model = self.morphed().clip("play", (0, "weights", [0, 1], [[0], [0.5]]))
        model.json["animations"][0]["channels"][0]["target"] = {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/0/weights/1"}}}
        self.build_model(model)
        self.assert_same_points(self.corners("play", 1), [[0, 0, 0], [1, 0, 0], [0, 1, 0.5]], 0.001)

    def test_a_clip_may_shrink_a_mesh_to_nothing_but_not_mirror_it(self):
        self.build_model(self.morphed().clip("play", (0, "scale", [0, 1], [[1, 1, 1], [-0.001] * 3])))
        mirrored = self.morphed().clip("play", (0, "scale", [0, 1], [[1, 1, 1], [-1, 1, 1]]))
        messages = self.build_model(mirrored, status=1)
        self.assertIn("mirrors the node 'face'", messages)
        acceptance = 'warnings = { left_out = "warn" }'
        self.assertIn(acceptance, messages)
        self.assertIn("warning: the clip 'play' mirrors", self.build_lists(f"models = {{ 'a.gltf' }}, settings = {{ {acceptance} }}"))


class Settings(ModelTest):
    def names(self):
        return [it["name"] for it in self.facts()["clips"]]

    def test_clips_are_kept_dropped_and_renamed(self):
        self.build_model(walker())
        self.assertEqual(self.facts()["clips"][0], {"name": "mixamo.com", "path": "data/a@mixamo-com.kclip", "duration": 2})
        self.build_model(walker(), "drop_clips = { 'wa*' }, clips = { ['mixamo.com'] = { rename = 'Walk' } }")
        self.assertEqual(self.names(), ["Walk"])
        self.assertEqual(sorted(self.files_in("built/opengl/data")), ["a.kmodel", "a@walk.kclip"])
        self.assertIn("has no clip 'Wav', which keep_clips names [unknown_clip]\n  did you mean 'Wave'?", self.build_model(walker(), "keep_clips = { 'Wav' }", 1))
        self.assertIn("has no clip 'Run'", self.build_model(walker(), "clips = { Run = { loop = true } }", 1))
        self.assertIn("did you mean 'loop'?", self.build_model(walker(), "clips = { Wave = { lop = true } }", 1))
        self.assertIn("two clips", self.build_model(walker(), "clips = { ['*'] = { rename = 'a' } }", 1))

    def test_one_take_is_cut_into_clips_that_loop_or_hold(self):
        self.build_model(walker(), "clips = { go = { take = 'mixamo.com', from = 0.5, to = 1, loop = true }, spin = { take = 'mixamo.com', from = 1 } }")
        self.assertEqual(self.names(), ["Wave", "go", "spin"])
        self.assertEqual([self.place("hips", "go", time) for time in (0, 0.6)], [[0, 1.25, 1], [0, 1.3, 1.2]])
        self.assertEqual(self.place("hand", "spin", 7), [1, 1, 2])
        self.assertIn("lasts 1 s, and cannot be cut from 0 to 30", self.build_model(walker(), "clips = { Wave = { to = 30 } }", 1))

    def test_root_motion_leaves_the_character_on_the_spot(self):
        for choice, hand, degrees in ("true", [0, 1, 1], 90), ("'travel'", [1, 1, 0], 0):
            self.build_model(walker(), f"clips = {{ ['mixamo.com'] = {{ root_motion = {choice} }} }}")
            self.assertEqual([self.place("hips", "mixamo.com", 1), self.place("hand", "mixamo.com", 2)], [[0, 1.5, 0], hand])
            motion = self.facts("a@mixamo-com.kclip")["root_motion"]
            self.assertEqual([round(it, 3) for it in (motion["x"], motion["z"], math.degrees(motion["turn"]))], [0, 2, degrees])

    def test_a_limb_that_swings_is_not_taken_for_the_root(self):
        model = walker()
        model.json["nodes"][0]["mesh"] = model.mesh([[0, 0, 0], [1, 0, 0], [0, 1, 0]])
        self.build_model(model.clip("Reach", (1, "translation", [0, 1], [[0, 0, 1], [2, 0, 1]])), "clips = { ['*'] = { root_motion = true } }")
        self.assertEqual([self.place("hand", "Reach", 1), self.place("hips", "mixamo.com", 1)], [[2, 1, 1], [0, 1.5, 0]])

    def test_a_morph_weight_is_within_half_of_the_error(self):
        model = Gltf([{"mesh": 0}])
        model.mesh([[0, 0, 0], [1, 0, 0], [0, 1, 0]], [[[0, 0, 1]] * 3])
        weights = [0, 1, 0.50049 + 0.0006, 0.2509, 0.00061]
        self.build_model(model.clip("play", (0, "weights", range(5), [[it] for it in weights])))
        for time, weight in enumerate(weights):
            self.assertAlmostEqual(self.corners("play", time)[0][2], weight, delta=0.0005)

    def test_an_additive_clip_is_the_change_from_its_start_or_from_rest(self):
        for choice, height in ("true", 1.5), ("'rest'", 4.5):
            self.build_model(walker(), f"clips = {{ Wave = {{ additive = {choice} }} }}")
            self.assertEqual(self.place("hand", "Wave", 0.5), [0, height, 1])

    def test_events_come_in_order_and_must_be_in_the_clip(self):
        self.build_model(walker(), "clips = { ['mixamo.com'] = { events = { ['foot.l'] = { 1.5, 0.5 }, shout = 1 } } }")
        self.assertEqual([tuple(it.values()) for it in self.facts("a@mixamo-com.kclip")["events"]], [("foot.l", 0.5), ("shout", 1), ("foot.l", 1.5)])
        self.assertIn("its event 'late' is at 9", self.build_model(walker(), "clips = { Wave = { events = { late = 9 } } }", 1))

    def test_editing_one_clip_builds_that_clip_alone(self):
        def with_nod(degrees):
            return walker().clip("Nod", (1, "rotation", [0], [turn(degrees, x=1)]))

        self.build_model(with_nod(10))
        self.write("a.gltf", with_nod(20).text())
        self.assertEqual(self.kiln("build", "--target", "opengl").stdout.splitlines()[:-1], ["built opengl/data/a@nod.kclip"])


class FilesOfTheirOwn(ModelTest):
    RUN = "built/opengl/data/run.kclip"

    def build_run(self, names, entry="model = 'a.gltf'", model="", status=0):
        run = Gltf([{"name": it} for it in names])
        run.clip("mixamo.com", *((at, "rotation", [0, 1], [turn(0, y=1), turn(90, y=1)]) for at in range(len(names))))
        lists = f"models = {{ {{ 'a.gltf', {model} }} }}, clips = {{ {{ 'run.gltf', {entry} }} }}"
        return self.build_lists(lists, status, a_gltf=walker(), run_gltf=run)

    def test_a_clip_binds_by_names_and_keeps_the_models_bones(self):
        self.build_run(["hand", "hips"], model="scale = 2")
        self.assertEqual(self.place("hand", self.RUN, 1), [2, 2, 0])
        self.assertEqual([self.facts("run.kclip")[it] for it in ("name", "model", "duration")], ["run", "data/a.kmodel", 1])

    def test_a_name_that_does_not_fit_is_an_error_that_names_both_files(self):
        message = self.build_run(["hips", "hands"], status=1)
        self.assertIn("the clip 'run' in 'run.gltf' moves 'hands', but the model 'a.gltf' has nothing of that name", message)
        self.assertIn("the model has 'hand'", message)
        self.assertEqual(self.build_run(["hips", "hand"], model="drop_nodes = { 'hand' }"), "")

    def test_bones_with_other_axes_or_units_are_an_error(self):
        for offset, status in ([0, 0, 1.5], 0), ([0, 1, 0], 1), ([0, 0, 0.01], 1):
            run = Gltf([{"name": "hips", "children": [1]}, {"name": "hand", "translation": offset}])
            run.clip("run", (0, "rotation", [0], [turn(9, y=1)]))
            message = self.build_lists("clips = { { 'run.gltf', model = 'a.gltf' } }", status, a_gltf=walker(), run_gltf=run)
            self.assertEqual("most bones in 'run.gltf', such as 'hand', have another direction or length than in the model 'a.gltf'" in message, bool(status))

    def test_with_its_path_alone_it_builds_and_fits_no_other_model(self):
        self.build_run(["hips"], entry="")
        self.assertLess(self.facts("run.kclip")["error"], 0.001)
        self.assertIn("in the clip's setting model", self.pose(self.RUN, 0, status=1).stderr)


class BadInput(ModelTest):
    def test_a_broken_clip_fails_alone_with_its_cause(self):
        still = [[0, 0, 0, 1]] * 2
        for channel, cause in (
            ((0, "rotation", [1, 0.5], still), "has its keys out of order: the time 0.5 comes after 1"),
            ((0, "rotation", [0, math.nan], still), "has nan in its element 1"),
            ((0, "scale", [0], [[1, math.inf, 1]]), "has inf in its element 0"),
            ((0, "rotation", [0, 1], [still[0], [0] * 4]), "has a zero quaternion in its element 1"),
            ((0, "rotation", [0, 1, 2], still), "has 2 elements, and its 3 keys need 3"),
            ((7, "rotation", [0, 1], still), "has the node 7, and there are 2 nodes"),
            ((0, "translation", [0, 1, 2], [[0, 0, 0], [1e6 / 3, 1, 0], [1e6, 0, 0]]), "floats cannot keep it within 0.001 [clip_error]"),
            ((0, "glow", [0, 1], still), "animates 'glow', which a built clip cannot hold [left_out]"),
        ):
            with self.subTest(cause):
                self.setUp()
                self.assertIn(cause, self.build_model(walker().clip("bad", channel), status=1))
                self.assertEqual(self.place("hand", "Wave", 1), [0, 5, 1])

    def test_two_keys_at_one_time_are_a_jump(self):
        self.build_model(walker().clip("cut", (0, "translation", [0, 1, 1, 2], [[0, 0, 0], [1, 0, 0], [5, 0, 0], [6, 0, 0]])))
        self.assertEqual([self.place("hips", "cut", time)[0] for time in (0.99, 1, 1.5)], [0.99, 5, 5.5])

    def test_too_many_keys_are_refused_before_they_are_read(self):
        model = walker()
        model.json["accessors"][1] = {"componentType": 5126, "count": 25_000_000, "type": "VEC3"}
        self.assertIn("more keys than the limit of 20000000", self.build_model(model, status=1))

    def test_pose_names_the_clip_that_was_meant(self):
        self.build_model(walker())
        self.assertIn("did you mean 'Wave'?", self.pose("wav", 0, status=1).stderr)
