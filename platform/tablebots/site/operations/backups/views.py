"""The backup that the host's page offers."""

import tempfile
from contextlib import ExitStack

from django.conf import settings
from django.http import FileResponse, HttpRequest
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from tablebots.accounts.models import User
from tablebots.accounts.services import confirm_password
from tablebots.host.access import for_the_host
from tablebots.host.reach import Reach
from tablebots.kit.refusals import Refusal
from tablebots.site.operations.backups import BackupError
from tablebots.site.operations.backups.writing import dated_name, write_backup


@sensitive_post_parameters()
@require_POST
@for_the_host
def download(request: HttpRequest, reach: Reach) -> FileResponse:
    """The file opens every account, so other staff can't have it, and nor can whoever finds the host logged in."""
    if not (isinstance(request.user, User) and request.user.is_superuser):
        raise Refusal(_("Only the first staff account can download a backup."), code="forbidden", status=403)
    confirm_password(user=request.user, password=request.POST.get("password", ""))
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile(dir=settings.DATA_DIR))
        try:
            write_backup(file, scratch_in=settings.DATA_DIR)
        except BackupError:
            raise Refusal(_("The site is too busy to copy. Try again when it is quieter."), status=409) from None
        on_failure.pop_all()  # The response closes it.
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=dated_name(), content_type="application/zip")
