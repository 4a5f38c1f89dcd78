"""A few seconds of each fuzzer, from a fixed seed. scripts/fuzz runs them for longer."""

from support.programs import SANITIZED, ProgramTest


class ShortPass(ProgramTest):
    def test_no_reader_has_a_fault(self):
        targets = self.run_program(SANITIZED / "kiln-fuzz").stdout.split()
        self.assertIn("obj", targets)
        for target in targets:
            with self.subTest(target):
                result = self.run_program(SANITIZED / "kiln-fuzz", "-seed=1", "-runs=5000", "-timeout=60", target, timeout=600)
                self.assertIn("Done 5000 runs", result.stderr)
