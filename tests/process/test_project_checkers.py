"""The project's own checkers must fail when they should."""

import subprocess

from tests.process.harness import ROOT, TIMEOUT, FolderCase


class CheckerTest(FolderCase):
    def test_includes_may_point_only_one_way(self):
        for name, header, allowed in (
                ("engine/shell/a.c", '"library.h"', True),
                ("engine/shell/a.c", "<unistd.h>", True),
                ("engine/protocol/a.c", "<unistd.h>", False),
                ("engine/ttt.c", '"shell/server.h"', False),
                ("engine/search/a.c", '"proof/solve.h"', True),
                ("engine/search/a.c", '"library.h"', False),
                ("engine/search/a.h", "<unistd.h>", False),
                ("engine/proof/a.c", '"search/tactics.h"', False),
                ("engine/rules/a.c", '"eval/pattern.h"', False),
                ("engine/rules/a.c", '"rules/../search/best.h"', False),
                ("engine/rules/a.c", "<signal.h>", False),
                ("engine/check/a.c", '"check/b.h"', True),
                ("engine/check/a.c", '"base/text.h"', False),
                ("engine/proof/a.c", '"check/b.h"', False),
                ("repl/a.c", '"base/text.h"', True),
                ("repl/a.c", '"client.h"', True),
                ("repl/a.c", '"rules/board.h"', False),
                ("repl/a.c", '"../engine/rules/board.h"', False)):
            with self.subTest(name=name, header=header):
                self.write(name, f"#include {header}\n".encode())
                done = subprocess.run([ROOT / "scripts" / "check-includes", name], cwd=self.folder,
                                      capture_output=True, timeout=TIMEOUT)
                self.assertEqual(done.returncode == 0, allowed)
