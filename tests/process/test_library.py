"""libttt.a as a program outside the project meets it. tests/unit/test_library.c has the rest."""

import os
import re
import shlex
import subprocess
import sys
import textwrap
import unittest

from tests.process.harness import BUILD, INSTRUMENTED, ROOT, TIMEOUT, FolderCase

# Memory, strings, clocks and threads: nothing that prints, exits or installs a handler.
ALLOWED = re.compile(r"_*(malloc|calloc|realloc|free|mem\w+|bcmp|str\w+|v?snprintf\w*|qsort|abs|"
                     r"iconv\w*|errno_location|clock_gettime|pthread_\w+|sched_yield|nanosleep|"
                     r"popcount\w+|cpu_\w+|stack_chk_\w+|aarch64_\w+|GLOBAL_OFFSET_TABLE_)")


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, timeout=TIMEOUT,
                          **options).stdout


def symbols(*flags):
    lines = run("nm", *flags, BUILD / "libttt.a").splitlines()
    return {line.split()[-1] for line in lines if " " in line}


@unittest.skipIf(INSTRUMENTED, "the build is instrumented")
class Library(FolderCase):
    def test_the_manuals_example_builds_against_the_installed_copy(self):
        prefix = self.folder / "prefix"
        run("make", "-s", "-C", ROOT, f"BUILD={os.path.relpath(BUILD, ROOT)}", f"prefix={prefix}",
            "install-engine")
        flags = run("pkg-config", "--cflags", "--libs", "ttt",
                    env={**os.environ, "PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")})
        manual = (ROOT / "PROTOCOL.txt").read_text()
        example = re.search(r"^    #include <stdio.h>\n.*?^    }\n", manual, re.M | re.S)[0]
        source = self.write("example.c", textwrap.dedent(example))
        run("cc", "-Wall", "-Werror", "-o", self.folder / "example", source, *shlex.split(flags))
        self.assertEqual(run(self.folder / "example"),
                         "ok move=5 board=.../.x./... turn=o result=none\n"
                         "ok move=1 board=o../.x./... turn=x result=none\n")

    def test_only_the_headers_functions_can_be_linked_against(self):
        self.assertEqual({name.lstrip("_") for name in symbols("-g") - symbols("-u")},
                         {"ttt_open", "ttt_request", "ttt_stop", "ttt_close"})

    @unittest.skipUnless(sys.platform == "linux", "other C libraries have other names")
    def test_it_calls_nothing_that_prints_or_exits(self):
        self.assertIn("malloc", symbols("-u"))
        self.assertEqual([name for name in symbols("-u") if not ALLOWED.fullmatch(name)], [])

    @unittest.skipUnless(sys.platform == "linux", "it reads ELF's sections")
    def test_it_has_no_writable_data(self):
        sizes = re.findall(r"^(\.\S+) +(\d+)", run("size", "-A", BUILD / "libttt.a"), re.M)
        self.assertIn(".text", dict(sizes))
        self.assertEqual([name for name, size in sizes
                          if re.match(r"\.t?(bss|data)(?!\.rel\.ro)", name) and size != "0"], [])
