import secrets

from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac

from leagues.codes import ALPHABET
from leagues.models import Membership
from tablebots.kit.names import name_key
from tablebots.kit.sharing import Link

CODE_LENGTH = 9  # One more than a join code, so that each can be told from the other.
KEY_LENGTH = 26  # 120 bits: too many to guess, so a right key needs no throttle.
MARK_LENGTH = 8  # Hex digits: enough to tell a class's names apart, and no more.


def new_seed() -> str:
    return secrets.token_hex(16)


def digest(secret: str) -> str:
    return salted_hmac("slip-digest", secret, algorithm="sha256").hexdigest()


def mark_of(league_id: int, name: str) -> str:
    return salted_hmac("register-mark", f"{league_id} {name_key(name)}", algorithm="sha256").hexdigest()[:MARK_LENGTH]


class RegisterMark(models.Model):
    """A checksum of a name that a pupil was added under, so that a register is known again after a rename.

    It is no copy: a name that was moderated away can't be shown from it, and without the site's secret key no name can
    be tried against it.
    """

    membership = models.ForeignKey(Membership, models.CASCADE, related_name="register_marks")
    mark = models.CharField(max_length=MARK_LENGTH)


class Slip(models.Model):
    """What lets a pupil in: a code to type, and a longer key for the QR code.

    Neither is stored. Both come from the seed and the site's secret key, so a slip can be printed again, while the
    database alone gives nothing away.
    """

    membership = models.OneToOneField(Membership, models.CASCADE, primary_key=True, related_name="slip")
    seed = models.CharField(max_length=32, default=new_seed)
    code_digest = models.CharField(max_length=64, unique=True)
    key_digest = models.CharField(max_length=64, unique=True)
    issued_at = models.DateTimeField(default=timezone.now)

    @property
    def code(self) -> str:
        return self._derived("slip-code", CODE_LENGTH)

    @property
    def spaced_code(self) -> str:
        code = self.code
        return "-".join(code[start : start + 3] for start in range(0, CODE_LENGTH, 3))

    @property
    def key(self) -> str:
        return self._derived("slip-key", KEY_LENGTH)

    def link(self, sign_in: Link) -> str:
        """What the QR code holds. Browsers never send a fragment, so the key reaches no log."""
        return f"{sign_in.url}#{self.key}"

    def _derived(self, purpose: str, length: int) -> str:
        number = int.from_bytes(salted_hmac(purpose, self.seed, algorithm="sha256").digest())
        return "".join(ALPHABET[number // len(ALPHABET) ** place % len(ALPHABET)] for place in range(length))
