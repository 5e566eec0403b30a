"""scripts/prove, which runs a proof in jobs under GNU parallel and joins their certificates."""

import subprocess
import sys

from tests.process.harness import BUILD, ROOT, TIMEOUT, FolderCase
from tests.process.test_solver_certificates import check

# The third job's engine is killed half-way through its certificate, once.
MORTAL_ENGINE = """#!/bin/sh
echo "$PARALLEL_SEQ" >> started
if [ "$PARALLEL_SEQ" = 3 ] && mkdir killed 2>/dev/null; then
    '{engine}' | head -n 5
    kill -9 $$
fi
exec '{engine}' "$@"
"""


class Jobs(FolderCase):
    def prove(self, game, *arguments):
        command = sys.executable, ROOT / "scripts/prove", "work", game, "--hash=16", *arguments
        return subprocess.run(
            [*command, "--", "-j2"], capture_output=True, timeout=TIMEOUT, cwd=self.folder)

    def assert_proves(self, value, game, *arguments):
        result = self.prove(game, *arguments)
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        status, lines, errors = check(result.stdout)
        self.assertEqual((status, errors, [line.split()[-1] for line in lines]),
                         (0, "", [f"value={value}"]))

    def assert_refused(self, cause, game, *arguments):
        result = self.prove(game, *arguments)
        self.assertEqual((result.returncode, result.stdout), (1, b""))
        self.assertIn(cause, result.stderr.decode())

    def test_a_killed_job_is_the_only_one_to_run_again(self):
        engine = self.write("engine", MORTAL_ENGINE.format(engine=BUILD / "ttt-engine"))
        engine.chmod(0o755)
        arguments = "size=7 k=4", "--split=d4", f"--engine={engine}"
        self.assert_refused("not every job is done", *arguments)
        self.assert_proves("win", *arguments)
        self.assertEqual(sorted((self.folder / "work/started").read_text().split()),
                         list("1233456789"))

    def test_a_job_is_divided_by_a_further_split(self):
        game = "size=5 k=3 rule=exact"
        self.assert_refused("not every job is done", game, "--split=c3", "--nodes=1")
        self.assert_proves("win", game, "--split=c3", "--split=c3,a5,c4")
        self.assert_refused("other splits", game, "--split=b3")

    def test_a_draw_of_the_empty_board(self):
        self.assert_proves("draw", "size=5x4 k=4", "--split=")

    def test_a_loss_under_renju(self):
        board = "xxx.xx./oxxoxxo/xooooxo/ox.oxo./xoxoxxo/oo.xoox"
        self.assert_proves("loss", f"board={board} rule=renju turn=x", "--split=")

    def test_a_wrong_plan_is_refused_with_its_cause(self):
        self.assert_refused("already taken", "size=3", "--split=5,5")
        self.assert_refused("does not go on from a job", "size=3", "--split=5,1,2")
        self.assert_refused("two splits", "size=3", "--split=5", "--split=5,1,2", "--split=5,1,3")
        self.assert_refused("after 5,1, the side to move has only a draw", "size=3", "--split=5")
