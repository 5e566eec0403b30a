"""scripts/bootstrap and scripts/play on a pretend machine, whose PATH holds only mocks."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.process.harness import ROOT, TIMEOUT

# Each "installs" by putting back what the test took away.
MANAGER = """[ "$1" = --prefix ] && echo "/brew/opt/$2" && exit
echo "${0##*/} $*" >>"$HOME/log"
echo chatter
read -r stolen
[ "$1" = update ] || mv "$HOME"/absent/* "$HOME/bin"
"""
TOOLS = {
    "cc": 'read -r _ header; header=${header#<}; header=${header##*/}; [ -e "$PATH/${header%>}" ]',
    "clang": 'case $* in *-prog-*) echo wasm-ld;; *-file-*) echo "$PATH/builtins.a";; '
             '*) exec cc;; esac',
    "uname": "echo Linux",
    "make": 'echo "make $*"; read -r stolen; :',
    **dict.fromkeys(("pkg-config", "python3", "ps", "parallel", "node", "npm", "chromium",
                     "wasm-ld"), ""),
    **dict.fromkeys(("stdio.h", "readline.h", "cmocka.h", "api.h", "builtins.a"), ""),
}
APT_INSTALL = "apt-get install -y --no-install-recommends"


class BootstrapTest(unittest.TestCase):
    def machine(self, manager="apt-get", lacks=(), user=0, **mocks):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name)
        for name in ("bin", "absent"):
            (self.home / name).mkdir()
        (self.home / "log").touch()
        for name in ("awk", "env", "mv", "dirname", "cat"):
            (self.home / "bin" / name).symlink_to(shutil.which(name))
        for name, script in {**TOOLS, manager: MANAGER, "id": f"echo {user}", **mocks}.items():
            self.write_program(self.home / ("absent" if name in lacks else "bin") / name, script)

    @staticmethod
    def write_program(path, script):
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def run_script(self, *command, **variables):
        done = subprocess.run(command,
                              env={"HOME": self.home, "PATH": self.home / "bin", **variables},
                              input="5\n", capture_output=True, text=True, timeout=TIMEOUT)
        self.log = (self.home / "log").read_text().splitlines()
        return done

    def bootstrap(self, job, status=0, **variables):
        done = self.run_script(ROOT / "scripts" / "bootstrap", job, **variables)
        self.assertEqual((done.returncode, done.stdout), (status, ""), done.stderr)
        return done.stderr

    def test_a_complete_machine_is_left_alone_in_silence(self):
        self.machine()
        self.assertEqual((self.bootstrap("test"), self.log), ("", []))

    def test_each_job_installs_only_what_it_needs_and_lacks(self):
        wasm = "lld wasi-libc libclang-rt-dev-wasm32"
        for job, packages in (("play", "libreadline-dev"), ("gui", "python3"), ("web", wasm),
                              ("test", f"libreadline-dev libcmocka-dev python3 {wasm} "
                                       "chromium-headless-shell")):
            with self.subTest(job):
                self.machine(lacks=("readline.h", "cmocka.h", "python3", "wasm-ld", "api.h",
                                    "builtins.a", "chromium"))
                self.assertIn(f"{APT_INSTALL} {packages}\n", self.bootstrap(job))
                self.assertEqual(self.log, ["apt-get update", f"{APT_INSTALL} {packages}"])

    def test_each_manager_gets_its_own_names(self):
        for manager, arguments in (
                ("dnf", "install -y gcc make pkgconf-pkg-config readline-devel"),
                ("pacman", "-S --needed --noconfirm gcc make pkgconf readline"),
                ("apk", "add gcc musl-dev make pkgconf readline-dev"),
                ("brew", "install make pkgconf readline")):
            with self.subTest(manager):
                self.machine(manager, lacks=("cc", "make", "pkg-config", "readline.h"))
                self.bootstrap("play")
                self.assertEqual(self.log, [f"{manager} {arguments}"])

    def test_sudo_is_used_only_where_needed(self):
        for manager, user, expected in (("dnf", 1000, True), ("dnf", 0, False),
                                        ("brew", 1000, False)):
            with self.subTest(manager=manager, user=user):
                self.machine(manager, ["make"], user, sudo='echo sudo >>"$HOME/log"; exec "$@"')
                self.bootstrap("play")
                self.assertEqual("sudo" in self.log, expected)

    def test_when_it_cannot_install_it_says_why_and_names_the_packages(self):
        for cause, options in (("no sudo", {"user": 1000}),
                               ("no package manager", {"manager": "unheard-of"}),
                               ("apt-get failed", {"apt-get": "exit 100"}),
                               ("not everything", {"apt-get": "exit 0"})):
            with self.subTest(cause):
                self.machine(lacks=["readline.h"], **options)
                self.assertRegex(self.bootstrap("play", 1), f"(?s){cause}.*are: libreadline-dev\n")

    def mac(self, lacks=(), **mocks):
        self.machine("brew", lacks, uname="echo Darwin", **mocks)

    def test_brew_is_never_run_with_no_package(self):
        self.mac(lacks=["stdio.h"])
        self.assertIn("xcode-select --install", self.bootstrap("play", 1))
        self.assertEqual(self.log, [])

    def test_homebrews_readline_is_found_with_or_without_its_variable(self):
        for prefix, variables in ("/brew", {}), ("/else", {"HOMEBREW_PREFIX": "/else"}):
            with self.subTest(variables):
                self.mac(**{"pkg-config": 'case $2$PKG_CONFIG_PATH in cmocka*) ;; '
                            f'*:{prefix}/opt/readline/lib/pkgconfig) echo -lbrewed;; '
                            '*) exit 1;; esac'})
                self.assertEqual((self.bootstrap("play", **variables), self.log), ("", []))
                plan = self.run_script(shutil.which("make"), "-nC", ROOT, f"BUILD={self.home}",
                                       self.home / "ttt", **variables)
                self.assertIn("-lbrewed", plan.stdout.splitlines()[-2])

    def test_play_leaves_stdin_stdout_and_the_flags_to_the_game(self):
        for flags, program, package in (([], "build/ttt", "libreadline-dev"),
                                        (["--gui"], "scripts/ttt-gui", "python3")):
            with self.subTest(program):
                self.machine(lacks=("readline.h", "python3"))
                tree = self.home / "a tree"
                for name in ("scripts", "build"):
                    (tree / name).mkdir(parents=True)
                for name in ("play", "bootstrap"):
                    shutil.copy(ROOT / "scripts" / name, tree / "scripts")
                self.write_program(tree / program, 'printf "[%s]" "$@"; cat')
                done = self.run_script(tree / "scripts" / "play", "--engine", "a b", *flags, "-k4")
                self.assertEqual((done.returncode, done.stdout), (0, "[--engine][a b][-k4]5\n"))
                self.assertRegex(done.stderr, f"make -s .* {'gui' if flags else 'all'}\n")
                self.assertEqual(self.log[-1], f"{APT_INSTALL} {package}")
