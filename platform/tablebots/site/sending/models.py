import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """A request that is being done or has been, with the answer for a second try."""

    id = models.CharField(primary_key=True, max_length=64, help_text="A keyed hash of the whole request.")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="receipts")
    made_at = models.DateTimeField(default=timezone.now, db_index=True)
    answer = models.BinaryField(null=True, help_text="Encrypted: only the same request again can open it.")


class KeptForm(models.Model):
    """A form that arrived after its sender's session had ended, and waits for them to log in again."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="kept_forms")
    tablet = models.CharField(max_length=32)
    digest = models.CharField(max_length=64, help_text="The same for every try at sending it.")
    action = models.TextField()
    page = models.TextField(blank=True, help_text="The page that held the form.")
    body = models.TextField(help_text="Its fields, as a query string.")
    kept_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tablet", "digest"], name="one_kept_form_for_all_tries")]


class KeptFile(models.Model):
    form = models.ForeignKey(KeptForm, models.CASCADE, related_name="files")
    field = models.TextField()
    name = models.TextField()
    file = models.FileField()

    @property
    def file_names(self) -> list[str]:
        return [str(self.file.name)]
