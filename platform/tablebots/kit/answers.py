"""Telling a form that worked from one that is shown again with its errors."""

from django.http import HttpResponse


class Done(HttpResponse):
    """The page of a form that worked but can't redirect. Sending the form again gives this page, and does nothing."""
