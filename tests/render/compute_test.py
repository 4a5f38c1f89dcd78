"""A compute shader, run on each target. The expected bytes are worked out from the source and the layout std430."""

import struct

from support import drawing
from support.drawing import DrawingTest

MOVE = """#version 430
layout(local_size_x = 4) in;
struct Particle { vec2 place; vec3 speed; float age; };
layout(std430, binding = 3) buffer Particles { float step; Particle all[]; };
void main() {
  uint at = gl_GlobalInvocationID.x;
  all[at].place += all[at].speed.yz * step;
  all[at].age = float(gl_WorkGroupID.x * 10u + gl_LocalInvocationIndex);
}"""


def particles(place_and_age):
    return struct.pack("<f12x", 0.5) + b"".join(struct.pack("<2f8x4f", *place, 9, at, -2, age) for at, (place, age) in enumerate(place_and_age))


class OnOpenGl(DrawingTest):
    def test_particles_move(self):
        self.write("a.comp", MOVE)
        self.write("AssetsToBuild.lua", "return { shaders = { { 'a.comp', glsl_es_version = 310 } } }")
        self.kiln("build", "--target", self.target)
        storage = self.folder / "storage.bin"
        storage.write_bytes(particles([((1, 2), 0)] * 9))
        self.run_draw(f"built/{self.target}", "out.png", "--compute", "data/a.comp.kshader", storage.name)
        moved = [((1 + at / 2, 1), at // 4 * 10 + at % 4) for at in range(8)]
        self.assertEqual(storage.read_bytes(), particles([*moved, ((1, 2), 0)]))


class OnVulkan(drawing.OnVulkan, OnOpenGl):
    pass


class OnGles(drawing.OnGles, OnOpenGl):
    pass
