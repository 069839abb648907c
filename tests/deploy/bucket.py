"""A throwaway S3 server on loopback."""

import logging
import threading
import uuid
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import boto3
from moto.server import ThreadedMotoServer


@contextmanager
def running_bucket():
    """The value for TABLEBOTS_S3_URL, and a function that lists the bucket's keys."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    try:
        address = "{}:{}".format(*server.get_host_and_port())
        client = boto3.client(
            "s3",
            endpoint_url=f"http://{address}",
            aws_access_key_id="key",
            aws_secret_access_key="se/cret",
            region_name="us-east-1",
        )
        bucket = f"club-{uuid.uuid4().hex}"  # All of moto's servers in one process share their buckets.
        client.create_bucket(Bucket=bucket)

        def keys():
            return [found["Key"] for found in client.list_objects_v2(Bucket=bucket).get("Contents", [])]

        yield f"http://key:se%2Fcret@{address}/{bucket}/site", keys
    finally:
        server.stop()


@contextmanager
def refusing_bucket(status, code, *, allowing=()):
    """The value for TABLEBOTS_S3_URL of a server that refuses all but those methods, and has nothing for them."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def answer(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            allowed = self.command in allowing
            body = b"<ListBucketResult/>" if allowed else f"<Error><Code>{code}</Code></Error>".encode()
            self.send_response(200 if allowed else status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(b"" if self.command == "HEAD" else body)

        do_HEAD = do_GET = do_PUT = do_DELETE = answer  # noqa: N815

        def log_message(self, *_line):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield f"http://key:secret@127.0.0.1:{server.server_port}/club"
        finally:
            server.shutdown()
