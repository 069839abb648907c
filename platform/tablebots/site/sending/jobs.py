from datetime import timedelta

from tablebots.jobs.claims import Claim
from tablebots.jobs.kinds import Priority, job
from tablebots.site.sending.kept import forget_old_forms
from tablebots.site.sending.receipts import forget_old_receipts


@job("forget-sent-forms", seconds=120, priority=Priority.IDLE, every=timedelta(hours=1))
def forget_sent_forms(claim: Claim) -> None:
    forget_old_forms()
    forget_old_receipts()
