"""kiln-slurm with stand-ins for Slurm's commands, since several clusters need an accounting database."""

import os

from support.programs import PROGRAMS, ProgramTest


class Clusters(ProgramTest):
    def test_every_command_goes_to_the_cluster_that_took_the_shards(self):
        for name, answer in ("sbatch", "echo '7;north'"), ("squeue", "echo 'CLUSTER: north'"), ("scancel", ""):
            self.write(f"bin/{name}", f'#!/bin/sh\necho {name} "$@" >> calls\n{answer}\n').chmod(0o755)
        self.write("AssetsToBuild.lua", "return {}")
        environment = {**os.environ, "PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}"}
        self.run_program(PROGRAMS / "kiln-slurm", "--sbatch", "--clusters=south,north", "--cache", "cache", env=environment)
        calls = [line.split() for line in (self.folder / "calls").read_text().splitlines()]
        last_clusters = [(call[0], [word for word in call if word.startswith("--clusters=")][-1]) for call in calls[1:]]
        self.assertEqual(last_clusters[:3], [(name, "--clusters=north") for name in ("sbatch", "squeue", "scancel")])
        self.assertIn("--dependency=afterany:7", calls[1])
