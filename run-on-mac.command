#!/bin/sh
# Double-click this to start Tablebots. It only finds a Python for start.py, which does the rest.
cd "$(dirname "$0")" || exit 1
if [ ! -f start.py ]; then
  echo "This file must stay in the Tablebots folder. For the Desktop, make an alias of it."
  exit 1
fi

for python in .venv/bin/python /Library/Frameworks/Python.framework/Versions/3.*/bin/python3 \
  /opt/homebrew/bin/python3 "$(command -v python3)"; do
  # Without Apple's developer tools, this one only offers to install them.
  if [ "$python" = /usr/bin/python3 ] && [ -x /usr/bin/xcode-select ] && ! /usr/bin/xcode-select -p >/dev/null 2>&1; then
    continue
  fi
  if "$python" -c 'import dataclasses' 2>/dev/null; then
    exec "$python" start.py "$@"
  fi
done

echo "Tablebots needs Python, and this computer has none."
echo "Install Python 3.14 from https://www.python.org/downloads/macos/"
echo "and double-click this file again. A later Python won't do."
exit 1
