import sys
import unittest

if sys.platform == "darwin":
    raise unittest.SkipTest("Tk does not use X on macOS")
