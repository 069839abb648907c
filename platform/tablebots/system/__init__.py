"""All that differs between operating systems. `posix` and `windows` offer the same names, and `posix` explains them.

Only the standard library is imported, so any layer may use this, and a process that does still starts quickly.
"""

import sys

if sys.platform == "win32":
    from tablebots.system.windows import (
        SHARES_SOCKETS,
        Family,
        allow_open_files,
        default_routes,
        end_own_family,
        give_way,
        has_desktop,
        limit_this_process,
        most_sockets,
        once_free,
        prepare_output,
        return_memory,
        share_one_heap,
        stop_signals,
        terminate_self,
    )
else:
    from tablebots.system.posix import (
        SHARES_SOCKETS,
        Family,
        allow_open_files,
        default_routes,
        end_own_family,
        give_way,
        has_desktop,
        limit_this_process,
        most_sockets,
        once_free,
        prepare_output,
        return_memory,
        share_one_heap,
        stop_signals,
        terminate_self,
    )

__all__ = [
    "SHARES_SOCKETS",
    "Family",
    "allow_open_files",
    "default_routes",
    "end_own_family",
    "give_way",
    "has_desktop",
    "limit_this_process",
    "most_sockets",
    "once_free",
    "prepare_output",
    "return_memory",
    "share_one_heap",
    "stop_signals",
    "terminate_self",
]
