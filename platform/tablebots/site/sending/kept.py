"""Forms that arrived after their sender's session had ended. Only that person, on that tablet, gets them back.

Sending one again posts to its own address, where the middleware puts its fields and files back. That never happens
unasked, as another child may have pressed the button.
"""

from contextlib import ExitStack
from datetime import timedelta

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.utils import timezone

from tablebots.accounts import quotas
from tablebots.accounts.models import User
from tablebots.accounts.returning import sending_page
from tablebots.accounts.tablets import tablet_of
from tablebots.bots import photos
from tablebots.site.sending.models import KeptFile, KeptForm

FIELD = "kept_form"
FOLDER = "kept"
LIFE = timedelta(hours=1)
MOST_PER_PLAYER = 3  # Each is no bigger than a request may be.


def can_keep(request: HttpRequest) -> bool:
    """A password is never stored."""
    return FIELD not in request.POST and not any("password" in name for name in request.POST)


def keep_form(request: HttpRequest, *, sender: User, digest: str) -> None:
    """One more than the most replaces the oldest."""
    files = [
        KeptFile(field=field.replace("\0", ""), name=upload.name or "", file=photos.store(FOLDER, upload))
        for field, uploads in request.FILES.lists()
        for upload in uploads
    ]
    fields = request.POST.copy()
    fields.pop("csrfmiddlewaretoken", None)
    with transaction.atomic():
        quotas.lock_account(sender)
        sender.kept_forms.filter(digest=digest).delete()
        sender.kept_forms.filter(pk__in=sender.kept_forms.order_by("-kept_at")[MOST_PER_PLAYER - 1 :]).delete()
        form = sender.kept_forms.create(
            tablet=tablet_of(request),
            digest=digest,
            action=request.get_full_path(),
            page=sending_page(request),
            body=fields.urlencode(),
        )
        form.files.set(files, bulk=False)


def waiting_forms(request: HttpRequest) -> QuerySet[KeptForm]:
    own = KeptForm.objects.filter(user=request.user.pk, tablet=tablet_of(request))
    return own.filter(kept_at__gt=timezone.now() - LIFE).order_by("kept_at")


def put_back(request: HttpRequest, form: KeptForm, *, open_files: ExitStack) -> None:
    """Make the request what it was when the form was first sent."""
    request.POST = QueryDict(form.body)
    request.FILES.clear()
    for kept in form.files.order_by("pk"):
        file = open_files.enter_context(kept.file.open("rb"))
        request.FILES.appendlist(kept.field, UploadedFile(file, kept.name, size=file.size))
    request.META["HTTP_REFERER"] = request.build_absolute_uri(form.page or "/")
    del request.headers  # Django reads them from META once.


def forget_old_forms() -> None:
    KeptForm.objects.filter(kept_at__lt=timezone.now() - LIFE).delete()
    photos.delete_unnamed([FOLDER], KeptFile.objects.values_list("file"))
