from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tablebots.accounts.services import LONGEST_PASSWORD, LONGEST_USERNAME

LONGEST_EMAIL = 254
NAME_INPUT = forms.TextInput({"autocomplete": "username", "autocapitalize": "none", "autofocus": True})


class NewPasswordInput(forms.PasswordInput):
    template_name = "accounts/new_password.html"

    def __init__(self) -> None:
        # While it is shown it is a text field, which a phone would capitalise, correct and learn.
        as_typed = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
        super().__init__({"autocomplete": "new-password", **as_typed})


def current_password(label: StrOrPromise) -> forms.CharField:
    return forms.CharField(label=label, strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))


def _new_password(label: StrOrPromise) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=_("At least 8 characters. Three silly words make a good one."),
        max_length=LONGEST_PASSWORD,
        strip=False,
        widget=NewPasswordInput,
    )


def _email(label: StrOrPromise, help_text: StrOrPromise) -> forms.EmailField:
    return forms.EmailField(label=label, help_text=help_text, required=False, max_length=LONGEST_EMAIL)


class LoginForm(forms.Form):
    username = forms.CharField(label=_("Player name"), max_length=LONGEST_USERNAME, widget=NAME_INPUT)
    password = current_password(_("Password"))


class RegistrationForm(forms.Form):
    username = forms.CharField(
        label=_("Player name"), help_text=_("Everyone can see it, so don't use your real name."), widget=NAME_INPUT
    )
    password = _new_password(_("Password"))
    email = _email(_("E-mail address (optional)"), _("Yours or a grown-up's. It is only for a forgotten password."))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.MAIL_ENABLED:
            del self.fields["email"]


class NewPasswordForm(forms.Form):
    """The old password is about to stop working, so a slip of the finger must be caught."""

    new_password = _new_password(_("New password"))
    again = forms.CharField(label=_("New password again"), strip=False, widget=NewPasswordInput)

    def clean_again(self) -> str:
        again: str = self.cleaned_data["again"]
        if again != self.cleaned_data.get("new_password", again):
            raise forms.ValidationError(_("The two new passwords differ. Type them both again."))
        return again


class ChangePasswordForm(NewPasswordForm):
    password = current_password(_("Old password"))
    field_order = ["password"]


class EmailForm(forms.Form):
    email = _email(_("E-mail address"), _("It is only for a forgotten password. Leave it empty to remove it."))
    password = current_password(_("Your password"))


class ForgotForm(forms.Form):
    who = forms.CharField(label=_("Player name or e-mail address"), max_length=LONGEST_EMAIL, widget=NAME_INPUT)


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), help_text=_("Such as: my laptop"), required=False)
