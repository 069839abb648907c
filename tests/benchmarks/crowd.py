"""People for the load benchmark. They use http.client, because the load shares its cores with the site."""

import http.client
import io
import json
import random
import time
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import numpy as np
from PIL import Image

from tests.fixtures.cast import PASSWORD

POLL_SECONDS, QUEUED_POLL_SECONDS = 0.5, 2  # As the page of a photo that is being read does.
LONGEST_WAIT_SECONDS = 240
BOUNDARY = "tablebots-load-benchmark"


def twelve_megapixels(path):
    """The picture enlarged to 4000 by 3000, with a sensor's noise so that it weighs what a phone's photo does."""
    pixels = np.asarray(Image.open(path).resize((4000, 3000), Image.Resampling.BICUBIC), np.int16)
    noisy = pixels + np.random.default_rng(1).integers(-7, 8, (3000, 4000, 1), np.int16)
    Image.fromarray(noisy.clip(0, 255).astype(np.uint8)).save(stream := io.BytesIO(), "JPEG", quality=93)
    return stream.getvalue()


class Person:
    """One browser. Each request adds (kind, seconds) to `times`, and anything unexpected raises."""

    def __init__(self, site, times, session=None):
        self.connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=120)
        self.times = times
        self.cookies = {"csrftoken": "c" * 32} | ({"sessionid": session} if session else {})

    def send(self, kind, method, path, body=None, content_type="application/json"):
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies["csrftoken"],
            "Content-Type": content_type,
        }
        started = time.perf_counter()
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        response.body = response.read()
        self.times.append((kind, time.perf_counter() - started))
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(cookie).items()}
        assert response.status < (300 if method == "GET" else 400), f"{method} {path}: {response.status}"
        return response

    def open(self, path):
        return self.send("page", "GET", path)

    def call(self, method, path, body=None):
        return json.loads(self.send("api", method, f"/api/v1/{path}", body and json.dumps(body)).body)

    def register(self, name):
        form = urlencode({"username": name, "password": PASSWORD})
        self.send("registration", "POST", "/account/register/", form, "application/x-www-form-urlencoded")

    def browse(self, paths, *, pause, seconds, seed):
        luck, end = random.Random(seed), time.monotonic() + seconds
        wait = luck.uniform(0, sum(pause) / 2)
        while time.monotonic() + wait < end:
            time.sleep(wait)
            self.open(luck.choice(paths))
            wait = luck.uniform(*pause)

    def upload(self, photo):
        """Send a photo from the page, watch until it is read, and return its version."""
        self.open("/bots/new/")
        head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="photo"; filename="bot.jpg"\r\n\r\n'
        body = head.encode() + photo + f"\r\n--{BOUNDARY}--\r\n".encode()
        started = time.perf_counter()
        sent = self.send("upload", "POST", "/bots/new/", body, f"multipart/form-data; boundary={BOUNDARY}")
        self.open(page := sent.headers["Location"])
        self.poll(lambda: self.send("poll", "GET", f"{page}progress/").status == 200)
        self.poll(lambda: self.send("poll", "GET", f"{page}progress/?queued").status == 200, QUEUED_POLL_SECONDS)
        self.times.append(("reading", time.perf_counter() - started))
        self.open(page)
        return self.call("GET", page.lstrip("/"))

    def poll(self, done, pause=POLL_SECONDS):
        deadline = time.monotonic() + LONGEST_WAIT_SECONDS
        while not done():
            assert time.monotonic() < deadline, "The wait never ended."
            time.sleep(pause)
