"""Python loads this at start-up. It makes a site send every Celery message twice, and count them in a file."""

import os
from pathlib import Path

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from kombu import Producer

publish = Producer.publish


def publish_twice(self, *arguments, **options):
    for _ in range(2):
        sent = publish(self, *arguments, **options)
    with Path(os.environ["ECHO_FILE"]).open("a") as file:
        print(options.get("headers", {}).get("task"), file=file)
    return sent


Producer.publish = publish_twice
PBKDF2PasswordHasher.iterations = 1  # Twenty sign-ups would take longer than the rest of the test.
