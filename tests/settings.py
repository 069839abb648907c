"""The real settings, with a throwaway data folder and a cheap password hash. They load before all else."""

import atexit
import gc
import os
import shutil
import sys
import tempfile

# Each process has a core at most. OpenBLAS's threads would spin while they wait for one, and double the reader's time.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# The tests start hundreds of Pythons, and without cached bytecode each compiles all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
gc.set_threshold(20_000)  # At the usual 700, a tenth of the time goes on searching what is loaded for cycles.

_folder = tempfile.mkdtemp(prefix="tablebots-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("TABLEBOTS_") or name in ("DATABASE_URL", "REDIS_URL")]:
    del os.environ[_name]
os.environ["TABLEBOTS_DATA_DIR"] = _folder
if "TEST_DATABASE_URL" in os.environ:
    os.environ["DATABASE_URL"] = os.environ["TEST_DATABASE_URL"]

from tablebots.site.settings import *  # noqa: E402, F403
from tablebots.site.settings import DATA_DIR, DATABASES  # noqa: E402

if os.environ.pop("DATABASE_URL", None) is None:
    # A file, not memory, so that threads lock it as they would on a real site.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Otherwise every test client lists all the static files.
