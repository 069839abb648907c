"""Background work, and what became of each photo."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from tablebots.accounts.models import User
from tablebots.bots.models import BotVersion
from tablebots.jobs.kinds import KINDS
from tablebots.jobs.models import Job
from tablebots.kit.refusals import Refusal
from tablebots.site.operations.admin.base import StaffAdmin, site


@admin.register(Job, site=site)
class JobAdmin(StaffAdmin[Job]):
    list_display = ["__str__", "queue", "state", "due_at", "tries", "last_error"]
    list_filter = ["state", "queue", "kind"]
    fields = ["kind", "key", "queue", "state", "tries", "created_at", "due_at", "error"]
    ordering = ["state", "due_at"]
    actions = ["retry"]

    @admin.display(description=pgettext_lazy("admin", "Error"))
    def last_error(self, job: Job) -> str:
        return job.error.strip().rpartition("\n")[2][:120]

    @admin.action(description=pgettext_lazy("admin", "Run again now"))
    def retry(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        def request_again(job: Job) -> None:
            if job.kind not in KINDS:
                raise Refusal(_("This release doesn't know that kind of work."))
            KINDS[job.kind].request(job.key)

        self.apply(request, jobs, request_again, pgettext_lazy("admin: done", "Queued again"))


@admin.register(BotVersion, site=site)
class ReadingAdmin(StaffAdmin[BotVersion]):
    list_display = ["__str__", "player", "status", "created_at", "seconds", "problem_codes"]
    fields = ["status", "created_at", "seconds", "problem_codes"]
    list_filter = ["status", "created_at"]
    list_select_related = ["bot__owner"]
    search_fields = ["bot__name", "bot__owner__username"]
    ordering = ["-created_at"]
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[BotVersion]:
        return super().get_queryset(request).filter(source=BotVersion.Source.PHOTO)

    @admin.display(description=gettext_lazy("Player"), ordering="bot__owner")
    def player(self, version: BotVersion) -> User | None:
        return version.bot.owner

    @admin.display(description=pgettext_lazy("admin", "Seconds to read"))
    def seconds(self, version: BotVersion) -> str:
        return floatformat((version.read_at - version.created_at).total_seconds(), 1) if version.read_at else ""

    @admin.display(description=pgettext_lazy("admin", "Problems"))
    def problem_codes(self, version: BotVersion) -> str:
        return ", ".join(problem["code"] for problem in version.problems)
