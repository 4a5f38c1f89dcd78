"""kiln-slurm, on a real Slurm of one node, on loopback."""

import getpass
import json
import os
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from support.programs import PROGRAMS, ProgramTest
from support.servers import free_port

TOOL = """#!/bin/sh
echo "$SLURM_ARRAY_TASK_ID" >>ran
if [ -n "$SLURM_ARRAY_TASK_ID" ] && [ "$(cat "$1")" = hang ]; then echo "$SLURM_ARRAY_JOB_ID"_"$SLURM_ARRAY_TASK_ID" >hung; sleep 600; fi
cp "$1" "$2"
"""


def start_daemon(log, *words):
    with log.open("a") as output:
        daemon = subprocess.Popen(words, stdout=output, stderr=output)
    unittest.addModuleCleanup(daemon.wait)
    unittest.addModuleCleanup(daemon.terminate)


def setUpModule():
    scratch = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(scratch.cleanup)
    top, host, user = Path(scratch.name), socket.gethostname().split(".")[0], getpass.getuser()
    (top / "key").write_bytes(os.urandom(64))
    (top / "slurm.conf").write_text(f"""
ClusterName=kiln
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={free_port()}
SlurmdPort={free_port()}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={top}/munge
StateSaveLocation={top}/state
SlurmdSpoolDir={top}/spool
SlurmctldPidFile={top}/slurmctld.pid
SlurmdPidFile={top}/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName={host} NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=ALL Default=YES
""")
    # Left to choose, slurmd demands mounted control groups, and for version 2 a scope from systemd.
    (top / "cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")
    os.environ["SLURM_CONF"] = str(top / "slurm.conf")
    log = top / "daemons.log"
    files = {"socket": "munge", "key-file": "key", "pid-file": "munge.pid", "seed-file": "seed"}
    start_daemon(log, "/usr/sbin/munged", "--foreground", "--force", *(f"--{flag}={top / name}" for flag, name in files.items()))
    deadline = time.monotonic() + 60
    while not (top / "munge").exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    start_daemon(log, "/usr/sbin/slurmctld", "-D")
    start_daemon(log, "/usr/sbin/slurmd", "-D")
    while subprocess.run(["sinfo", "-ho%T"], capture_output=True, text=True).stdout != "idle\n":
        assert time.monotonic() < deadline, f"Slurm has not started:\n{log.read_text()}"
        time.sleep(0.2)


class Slurm(ProgramTest):
    words = PROGRAMS / "kiln-slurm", "--shards", "3", "--sbatch", "--time=5", "my game", "--cache", "cache", "--json"

    def setUp(self):
        super().setUp()
        self.write("my game/tool", TOOL).chmod(0o755)
        self.write("my game/AssetBuildFunctions.lua", "NewAssetTypeInfo('t', { Cacheable = true, GetBuilderRelativePath = function() return 'tool' end })")
        self.write("my game/AssetsToBuild.lua", "return { t = { '*.txt' } }")
        for number in range(6):
            self.write(f"my game/{number}.txt", str(number))

    def start_with_a_hung_shard(self):
        self.write("my game/4.txt", "hang")
        script = self.start(*self.words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        hung = self.folder / "my game/hung"
        return script, self.wait_for(lambda: hung.exists() and hung.read_text().strip())

    def test_each_shard_cooks_its_share_and_the_gathering_build_fetches_all(self):
        result = self.run_program(*self.words)
        self.assertEqual(json.loads(result.stdout)["from_cache"], 6)
        self.assertIn("of 3 shards over", result.stderr)
        self.assertEqual(sorted((self.folder / "my game/ran").read_text().split()), list("112233"))
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["cache", "my game"])
        self.kiln("verify", "my game")

    def test_the_files_are_right_when_a_shard_dies(self):
        script, shard = self.start_with_a_hung_shard()
        self.run_program("scancel", "--full", "--signal=KILL", shard)
        self.assertGreaterEqual(json.load(script.stdout)["built"], 1)
        self.assertEqual(script.wait(), 0)
        self.kiln("verify", "my game")

    def test_ctrl_c_cancels_every_job(self):
        script, _ = self.start_with_a_hung_shard()
        script.send_signal(signal.SIGINT)
        self.assertEqual(script.wait(60), 130)
        self.wait_for(lambda: self.run_program("squeue", "--noheader").stdout == "")
        self.assertFalse((self.folder / "my game/built").exists())

    def test_an_assets_error_is_shown_with_the_builds_status(self):
        self.write("my game/AssetsToBuild.lua", "return { meshes = { 'missing' } }")
        self.assertEqual(self.run_program(*self.words, status=1).stderr.count("cannot find 'missing'"), 1)
