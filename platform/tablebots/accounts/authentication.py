"""`Authorization: Token …`, checked against stored hashes."""

from django.utils.translation import gettext as _
from rest_framework import authentication, exceptions

from tablebots.accounts.models import Token, User
from tablebots.accounts.tokens import use_token


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = use_token(key)
        if token is None:
            raise exceptions.AuthenticationFailed(_("That token is not valid, or was revoked."))
        return token.user, token
