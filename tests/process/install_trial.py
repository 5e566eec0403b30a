"""Install from the tarball and from a clone, delete the source, and play with what is left.

This builds the last commit twice, so it is no part of the suite. CI runs it:
    python3 -m unittest tests.process.install_trial
"""

import os
import shutil
import subprocess
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from tests.process.harness import ROOT, FolderCase

PROGRAMS = ("ttt", "ttt-check", "ttt-convert", "ttt-engine", "ttt-golden", "ttt-gui", "ttt-match")
DOCUMENTS = ("PROTOCOL", "FORMATS", "CERTIFICATES", "GOMOCUP")
VERSION = (ROOT / "scripts/ttt/VERSION").read_text().strip()
X_WINS = "14253"
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "TTT_BUILD"}


def run(*command, **options):
    options.setdefault("env", ENVIRONMENT)
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}"
    return done.stdout


def files(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


class InstallTrial(FolderCase):
    suffix = ""  # make cannot build in a folder whose name has a space

    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "my games"

    def play_each_program(self, folder):
        links = self.folder / "links"
        for name in PROGRAMS:
            (links / name).mkdir(parents=True)
            (links / name / name).symlink_to(folder / name)
            self.assertEqual(run(folder / name, "--version", cwd="/"), f"{name} {VERSION}\n")
        # Each link is alone in its folder, so no program finds the engine beside its link.
        for place in (lambda name: folder / name, lambda name: links / name / name):
            self.assertIn("result=x", run(place("ttt-engine"), cwd="/",
                                          input="".join(f"move {cell}\n" for cell in X_WINS)))
            self.assertIn("Player X wins!", run(place("ttt"), cwd="/", input="\n".join(X_WINS)))
            self.fetch_the_page(place("ttt-gui"))
            self.use_each_tool(place)

    def fetch_the_page(self, program):
        """It prints its address only once its engine has answered."""
        with subprocess.Popen([program, "--no-browser"], cwd="/", env=ENVIRONMENT, text=True,
                              stdout=subprocess.PIPE) as gui:
            try:
                address = gui.stdout.readline().strip()
                for file in (ROOT / "scripts/gui/page").iterdir():
                    with build_opener(ProxyHandler({})).open(address + file.name) as response:
                        self.assertTrue(response.read())
            finally:
                gui.kill()

    def use_each_tool(self, place):
        proof = run(place("ttt-engine"), input="prove\n")
        self.assertIn("verified", run(place("ttt-check"), input=proof))
        self.write("golden/a.in", "hint\n")
        self.write("golden/more/b.in", "#!ttt\n5\n")
        self.assertIn("2 passed", run(place("ttt-golden"), "--update", self.folder / "golden",
                                      cwd="/"))
        games = self.folder / "games"
        self.assertIn("2 drawn", run(place("ttt-match"), "best", "best", "--size=3", "--games=2",
                                     "--sgf", games, cwd="/"))
        self.assertIn("new size=3x3", run(place("ttt-convert"), "--to=ttt", games / "2.ttt",
                                          cwd="/"))
        shutil.rmtree(games)

    def make_tarball(self, name):
        run("make", "-C", ROOT, f"BUILD={self.folder / name}", "dist")
        return self.folder / name / f"ttt-{VERSION}.tar.gz"

    def unpack_tarball(self):
        run("tar", "-xzf", self.make_tarball("dist"), "-C", self.folder)
        return self.folder / f"ttt-{VERSION}"

    def test_the_tarball_has_the_tracked_files_and_the_same_bytes_each_time(self):
        tracked = run("git", "-C", ROOT, "ls-tree", "-r", "--name-only", "HEAD")
        self.assertEqual(files(self.unpack_tarball()), set(tracked.splitlines()))
        time.sleep(1)  # so that a date in it would differ
        self.assertEqual(self.make_tarball("again").read_bytes(),
                         (self.folder / "dist" / f"ttt-{VERSION}.tar.gz").read_bytes())

    def test_the_tarball_installs_without_git_and_its_engine_without_readline(self):
        source = self.unpack_tarball()
        (self.folder / "git").symlink_to(shutil.which("false"))
        without_git = {**ENVIRONMENT, "PATH": f"{self.folder}{os.pathsep}{os.environ['PATH']}"}
        stage = self.folder / "stage"
        make = ("make", "-j2", "-C", source, f"DESTDIR={stage}", f"PREFIX={self.prefix}")
        commands = run(*make, "install-engine", "PKG_CONFIG=false", env=without_git)
        self.assertNotIn("repl/", commands)
        self.assertEqual(files(Path(f"{stage}{self.prefix}/bin")), {"ttt-engine", "ttt-check"})
        run(*make, "install", env=without_git)
        self.assertFalse(self.prefix.exists())
        shutil.move(f"{stage}{self.prefix}", self.prefix)
        shutil.rmtree(source)
        self.assertLessEqual(
            {"include/ttt.h", "lib/libttt.a", "lib/pkgconfig/ttt.pc",
             *(f"share/doc/ttt/{name}.txt" for name in DOCUMENTS),
             *(f"share/man/man6/{name}.6" for name in PROGRAMS)},
            files(self.prefix))
        self.play_each_program(self.prefix / "bin")

    def test_a_clone_installs_to_folders_of_ones_choice_and_uninstalls(self):
        source = self.folder / "clone"
        run("git", "clone", ROOT.as_uri(), source)
        folders = [f"prefix={self.prefix}", f"bindir={self.prefix}/games/bin",
                   f"datadir={self.prefix}/data", f"mandir={self.prefix}/manuals"]
        run("make", "-j2", "-C", source, "install", *folders)
        shutil.rmtree(source)
        self.assertEqual(files(self.prefix / "games/bin"), set(PROGRAMS))
        self.assertEqual(files(self.prefix / "manuals/man6"), {f"{name}.6" for name in PROGRAMS})
        self.play_each_program(self.prefix / "games/bin")

        (self.prefix / "games/bin/another-game").touch()
        run("make", "-C", ROOT, "uninstall", *folders)
        self.assertEqual(files(self.prefix), {"games/bin/another-game"})
