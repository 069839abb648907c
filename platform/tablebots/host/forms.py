from typing import Any

from tablebots.accounts.forms import RegistrationForm


class StaffForm(RegistrationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["username"].widget.attrs["autofocus"]  # In a narrow window, it would scroll past the switch.
