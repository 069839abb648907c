from django import forms
from django.utils.translation import gettext_lazy as _

NAME_INPUT = forms.TextInput({"autocomplete": "username", "autocapitalize": "none", "autofocus": True})


class LoginForm(forms.Form):
    username = forms.CharField(label=_("Player name"), max_length=150, widget=NAME_INPUT)
    password = forms.CharField(
        label=_("Password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )


class RegistrationForm(forms.Form):
    username = forms.CharField(
        label=_("Player name"), help_text=_("Everyone can see it, so don't use your real name."), widget=NAME_INPUT
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters. Three silly words make a good one."),
        max_length=200,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
