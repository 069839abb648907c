"""The real settings, with a throwaway data folder and a cheap password hash."""

import atexit
import os
import shutil
import tempfile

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
