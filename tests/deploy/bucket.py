"""A throwaway S3 server on loopback."""

import logging
import uuid
from contextlib import contextmanager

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
